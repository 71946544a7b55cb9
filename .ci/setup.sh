# shellcheck shell=bash
# What .ci/run and .ci/full share: their environment, and installing what is missing.

# A missing or changed snapshot must fail, whatever the caller's settings.
export CI=true INSTA_UPDATE=no
export CARGO_INCREMENTAL=0
# Every SIMD level must be compiled for the gallery to compare them.
export CK_ONLY_SIMD=

# Installs the Debian packages that are not there yet.
need_packages() {
  local package missing=()
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  if ((${#missing[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
}

# Installs the programs that ck-render's ignored tests run.
need_command_tools() {
  need_packages parallel time python3-numpy python3-pil
  export CK_PYTHON=/usr/bin/python3
}

# Installs an X server and what the viewer needs on one.
need_window_tools() {
  need_packages xvfb xauth xdotool
  # Stands for: apt-get install libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
  need_packages libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
}

# Installs ruff, mypy and the libraries whose types the races use, in the folder $linters.
need_python_linters() {
  need_packages python3-venv
  linters=${XDG_CACHE_HOME:-$HOME/.cache}/ck/python-linters
  [[ -x $linters/bin/pip ]] || python3 -m venv "$linters"
  "$linters/bin/pip" install -q --disable-pip-version-check -c tests/peer/requirements.txt \
    ruff==0.17.8 mypy==2.5.0 moderngl numpy pillow
}
