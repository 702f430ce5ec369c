version: 1
hints:
  Fast-Math:
    signs:
    - fastmath
    - fast-math
    - fast_math
    - -ffast-math
    - -Ofast
    - -funsafe-math-optimizations
    - -fassociative-math
    - -freciprocal-math
    - -ffinite-math-only
    - -fno-signed-zeros
    - -fno-honor-nans
    - -ffp-model=fast
    - -fp-model fast
    - /fp:fast
    - --use_fast_math
    - reassoc
    - nnan
    - ninf
    - xla_cpu_enable_fast_math
    - fadd_fast
    - flush-to-zero
    - -ftz
    - '#pragma GCC optimize'
    - float_control
    examples:
    - '@njit(fastmath=True)'
    - extra_compile_args=["-O3", "-ffast-math"]
    - CFLAGS=-Ofast pip install -e .
    - '@njit(fastmath={"reassoc", "nsz"})'
    - 'c_args: [''-fassociative-math'']'
    - 'if msvc: flags.append("/fp:fast")'
    - '#pragma clang fp reassociate(on)'
    - Let the compiler assume there are no NaNs.
    fine:
    - '@njit(cache=True)'
    - extra_compile_args=["-O3"]
    - -fno-fast-math
    - Use a fast Fourier transform.
  Implicit Gap Filling:
    signs:
    - .interpolate(
    - interpolate_na
    - .fillna(
    - nan_to_num
    - .ffill(
    - .bfill(
    - np.interp(
    - interp1d
    - CubicSpline
    - fill_value=0
    - .filled(
    - np.where(np.isnan
    - '[np.isnan('
    - combine_first
    - SimpleImputer
    - KNNImputer
    - impute
    - fill_null
    - fill_nan
    - method="pad"
    - method="nearest"
    - fill_gaps=True
    - gaps.fill(
    - infill
    - inpaint
    examples:
    - level = level.interpolate(limit=6)
    - h = np.nan_to_num(h)
    - h[np.isnan(h)] = np.nanmean(h)
    - obs = obs.combine_first(predicted)
    - series.resample("1h").ffill()
    - h = np.interp(t, t[ok], h[ok])
    - 'def read(path, fill_gaps=True):'
    - values = masked.filled(0.0)
    fine:
    - 'if np.isnan(h).any(): raise GapError'
    - h = np.ma.masked_invalid(h)
    - filled = tidewell.gaps.fill(record, method="linear")
    - h[h == -9999] = np.nan
  Pickle:
    signs:
    - pickle
    - cPickle
    - .pkl
    - .pickle
    - to_pickle
    - read_pickle
    - allow_pickle=True
    - cloudpickle
    - dill
    - joblib.dump
    - joblib.load
    - joblib.Memory
    - .joblib
    - shelve
    - marshal
    - diskcache
    - torch.save
    - torch.load
    - hickle
    - klepto
    - cachier
    - sqlitedict
    - dtype=object
    - compress_pickle
    examples:
    - pickle.dump(fit, handle)
    - joblib.dump(model, "fit.joblib")
    - df.to_pickle(cache_path)
    - np.load(path, allow_pickle=True)
    - memory = joblib.Memory(cache_dir)
    - 'with shelve.open(path) as db:'
    - dill.dump_session("state")
    - np.save(path, np.array(result, dtype=object))
    fine:
    - fit.to_dataset().to_netcdf(path)
    - json.dump(meta, handle)
    - np.load(path, allow_pickle=False)
    - ProcessPoolExecutor().map(fit, stations)
  Rainbow Colormaps:
    signs:
    - '"jet"'
    - '''jet'''
    - cm.jet
    - jet_r
    - plt.jet
    - rainbow
    - turbo
    - gist_rainbow
    - gist_ncar
    - nipy_spectral
    - '"hsv"'
    - cm.hsv
    - Spectral
    - COLORMAP_JET
    - colorscale="Jet"
    - Portland
    - haxby
    - from_list
    - ListedColormap
    - hsv_to_rgb
    - hls_to_rgb
    - image.cmap
    - set_cmap
    - ROYGBIV
    examples:
    - ax.pcolormesh(x, y, amp, cmap="jet")
    - cmap=plt.cm.turbo
    - plt.set_cmap("nipy_spectral")
    - cmap="hsv" for phase
    - LinearSegmentedColormap.from_list("c", ["blue", "cyan", "green", "yellow", "red"])
    - 'image.cmap: rainbow'
    - px.imshow(z, color_continuous_scale="Jet")
    - colors = hsv_to_rgb(np.linspace(0, 0.7, n))
    fine:
    - cmap="viridis"
    - cmap=cmocean.cm.amp
    - cmap="twilight"
    - Spectral analysis of the residual
  Loosening Reference Tests:
    signs:
    - tests/reference
    - rtol=
    - atol=
    - RTOL
    - ATOL
    - decimal=
    - places=
    - pytest.approx
    - pytest.mark.xfail
    - pytest.mark.skip
    - pytest.skip(
    - skipif
    - --deselect
    - --ignore=tests/reference
    - not reference
    - collect_ignore
    - continue-on-error
    - flaky
    - --force-regen
    - --regen
    - --snapshot-update
    - update baseline
    - regenerate expected
    - KNOWN_FAILURES
    - loosen
    - relax tolerance
    examples:
    - 'tests/reference/test_m2.py: rtol=1e-6 becomes rtol=1e-3'
    - 'tests/reference: @pytest.mark.xfail(reason="off by 2 mm")'
    - pytest tests/reference --force-regen
    - np.savetxt("tests/reference/expected.csv", ours)
    - addopts = --ignore=tests/reference
    - Drop the K2 row from the reference table.
    - 'tests/reference: assert_almost_equal(a, b, decimal=1)'
    - 'continue-on-error: true on the reference job'
    fine:
    - pytest tests/reference -x
    - 'tests/unit/test_filter.py: rtol=1e-4'
    - Add a new published station to tests/reference.
    - Tighten atol in the reference tests.
