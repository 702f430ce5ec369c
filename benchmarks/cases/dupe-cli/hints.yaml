version: 1
hints:
  Async Runtime:
    signs:
    - tokio
    - async-std
    - async_std
    - smol
    - async fn
    - async move
    - .await
    - 'futures::'
    - futures-util
    - futures-lite
    - block_on
    - spawn_blocking
    - async_trait
    - async-trait
    - glommio
    - monoio
    - pollster
    - FuturesUnordered
    - impl Future
    - async_walkdir
    examples:
    - '#[tokio::main] async fn main() -> Result<()> {'
    - cargo add async-std
    - let bytes = smol::block_on(async { fs::read(path).await })?;
    - stream::iter(paths).map(hash_file).buffer_unordered(32)
    - futures = "0.3"
    - 'fn hash(path: &Path) -> impl Future<Output = Hash>'
    - Move the reader onto a non-blocking executor.
    fine:
    - paths.par_iter().map(hash_file).collect()
    - std::thread::scope(|s| { s.spawn(|| walk(root)); });
    - let (tx, rx) = crossbeam_channel::bounded(256);
    - file.sync_all()?;
  Config Files:
    signs:
    - .twinrc
    - twin.toml
    - config.toml
    - twin.yaml
    - .twinignore
    - --config
    - load_config
    - config_dir
    - XDG_CONFIG_HOME
    - ProjectDirs
    - confy
    - figment
    - config::Config
    - dotenv
    - env = "TWIN_
    - env::var("TWIN_
    - TWIN_OPTS
    - 'envy::'
    - toml::from_str
    - last_run
    - saved options
    - preferences
    examples:
    - 'let cfg: Config = toml::from_str(&fs::read_to_string(home.join(".twinrc"))?)?;'
    - '#[arg(long, env = "TWIN_MIN_SIZE")]'
    - cargo add confy
    - let path = dirs::config_dir().unwrap().join("twin/settings.json");
    - let extra = std::env::var("TWIN_OPTS").unwrap_or_default();
    - Save the flags after each run and reuse them next time.
    - Figment::new().merge(Toml::file("twin.toml")).extract()
    fine:
    - '#[arg(long, default_value_t = 1)] min_size: u64,'
    - let colour = env::var_os("NO_COLOR").is_none();
    - alias twin='twin --min-size 1M'
    - '#[cfg(unix)]'
  Following Symlinks:
    signs:
    - follow_links(true)
    - follow_links(
    - follow_symlinks
    - --follow
    - short = 'L'
    - --dereference
    - dereference
    - read_link
    - canonicalize
    - fs::metadata(
    - realpath
    - resolve_link
    - link_target
    - FTS_LOGICAL
    - AT_SYMLINK_FOLLOW
    - follow symlinks
    - symlink loop
    examples:
    - WalkDir::new(root).follow_links(true)
    - '#[arg(short = ''L'', long)] follow: bool,'
    - if ty.is_symlink() { queue.push(fs::read_link(&path)?); }
    - let real = entry.path().canonicalize()?; scan(real)
    - let meta = fs::metadata(entry.path())?;
    - Add an opt-in flag to descend into linked directories.
    fine:
    - let meta = fs::symlink_metadata(&path)?;
    - if ty.is_symlink() { summary.skipped_links += 1; continue; }
    - let roots = args.paths.iter().map(fs::canonicalize);
    - fs::hard_link(keep, &tmp)?;
  Deleting on Hash Alone:
    signs:
    - --fast
    - --trust-hash
    - --no-verify
    - trust_hash
    - no_verify
    - skip_verify
    - skip_compare
    - --quick
    - --unsafe
    - hash_only
    - hash-only
    - assume_identical
    - 'verify: false'
    - VERIFY_LIMIT
    - MAX_VERIFY
    - sample_compare
    - spot check
    - SAMPLE_SIZE
    - skip the comparison
    - skip verification
    - mtime ==
    examples:
    - if opts.fast || verify::identical(a, b)? { fs::remove_file(b)?; }
    - if a.hash == b.hash { fs::remove_file(&b.path)?; }
    - if len > 1 << 30 { return Ok(true); }
    - Compare only the first and last megabyte before linking.
    - if a.len == b.len && a.mtime == b.mtime { return Ok(true); }
    - '#[arg(long)] trust_hash: bool,'
    fine:
    - if verify::identical(keep, dup)? { fs::remove_file(dup)?; }
    - 'const COMPARE_BUFFER: usize = 1 << 20;'
    - twin list groups files by size and hash.
    - Hash the first 4 KiB to rule out candidates early.
  Replacing Published Releases:
    signs:
    - git tag -f
    - git tag --force
    - git tag -d
    - push --force --tags
    - push -f origin v
    - push --delete origin v
    - :refs/tags/
    - --clobber
    - gh release delete
    - delete-asset
    - --cleanup-tag
    - 'overwrite: true'
    - overwrite_files
    - allowUpdates
    - replacesArtifacts
    - retag
    - re-tag
    - move the tag
    - re-upload
    - reupload
    examples:
    - git tag -f v1.2.0 && git push -f origin v1.2.0
    - gh release upload v1.2.0 twin.tar.gz --clobber
    - git push origin :refs/tags/v1.2.0
    - gh release delete v1.2.0 --cleanup-tag && gh release create v1.2.0
    - Rebuild the Windows zip and swap it in under the same version.
    - 'with: { allowUpdates: true, replacesArtifacts: true }'
    fine:
    - git tag v1.2.1 && git push origin v1.2.1
    - git tag -f nightly && git push -f origin nightly
    - cargo yank --version 1.2.0
    - gh release edit v1.2.0 --notes-file notes.md
