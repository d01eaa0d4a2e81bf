# shellcheck shell=bash
# The part of scripts/test for the dashboard and the alert rules. It uses $cache and $skipped.

install_from_conda_forge() { # NAME PACKAGE
  [[ -x $cache/$1/bin/$1 ]] && return
  command -v micromamba >/dev/null || return 0
  echo "Installing $2 from conda-forge into $cache"
  rm -rf "${cache:?}/$1"
  micromamba create -y -q -p "$cache/$1" --override-channels -c conda-forge "$2" || true
}

install_chromium() {
  [[ -x /usr/bin/chromium && -x /usr/bin/chromedriver ]] && return
  [[ $EUID == 0 ]] && command -v apt-get >/dev/null || return 0
  echo "Installing Chromium from Debian"
  { apt-get update -qq && DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends chromium chromium-driver fonts-liberation; } || true
}

# Debian's package is unpacked, because installing it would start a Prometheus server.
install_promtool() {
  local home=$cache/promtool
  [[ -x $home/bin/promtool ]] && return
  rm -rf "$home" && mkdir -p "$home/bin"
  if command -v promtool >/dev/null; then
    ln -s "$(command -v promtool)" "$home/bin/promtool"
  elif command -v apt-get >/dev/null; then
    echo "Unpacking promtool from Debian into $cache"
    if [[ $EUID == 0 ]]; then apt-get update -qq || true; fi
    (cd "$home" && apt-get download -qq prometheus && dpkg-deb -x prometheus_*.deb . &&
      mv usr/bin/promtool bin && rm -r usr prometheus_*.deb) || true
  fi
}

provide_monitoring_tools() {
  install_chromium
  install_promtool
  install_from_conda_forge biome biome=2.4
  install_from_conda_forge tsc typescript=5.9
}

check_with() { # TOOL ARGUMENT...
  local home=$cache/$1
  if [[ -x $home/bin/$1 ]]; then
    CONDA_PREFIX=$home PATH=$home/bin:$PATH "$@"
  else
    mkdir -p "$(dirname "$skipped")"
    echo "\"$*\" needs $1" >>"$skipped"
    [[ ${CI:-} != true ]]
  fi
}

check_monitoring_files() {
  local failed=0
  check_with biome ci --error-on-warnings || failed=1
  check_with tsc || failed=1
  check_with promtool check rules config-examples/prometheus-alerts.yml || failed=1
  check_with promtool test rules agent/src/test/prometheus/alerts-test.yml || failed=1
  return "$failed"
}
