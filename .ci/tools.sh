# What every step may use.

# Installs those of the named Debian packages that are missing.
apt_install() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "install ${missing[*]}, then run this again" >&2
        return 1
    fi
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# Runs make, installing it, git and Python first where they are missing.
run_make() {
    command -v make >/dev/null || apt_install make
    command -v git >/dev/null || apt_install git
    "${PYTHON:-python3}" -c 'import ensurepip' 2>/dev/null || apt_install python3 python3-venv ca-certificates
    make --no-print-directory "$@"
}
