# shellcheck shell=bash
# How scripts/test and scripts/bench fetch programs from Debian.

# Unpacks a Debian package, and those it needs that the system lacks, without installing any.
unpack_from_debian() ( # DIRECTORY PACKAGE
  command -v apt-get >/dev/null || exit 1
  work=$(mktemp -d) && cd "$work" && mkdir -p lists/partial || exit 1
  trap 'rm -rf "$work"' EXIT
  apt=(-qq -o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${apt[@]}" update || exit 1
  package=$2
  if [[ $package == postgresql ]]; then # Only a name for the release's own version.
    package=$(apt-cache "${apt[@]:1}" depends postgresql | grep -om1 'postgresql-[0-9]\+') || exit 1
  fi
  echo "Unpacking $package from Debian into $1"
  mapfile -t needed < <(apt-get "${apt[@]}" --simulate --no-install-recommends install "$package" |
    awk '$1 == "Inst" { print $2 }')
  apt-get "${apt[@]}" download "$package" "${needed[@]}" || exit 1
  for archive in *.deb; do dpkg-deb -x "$archive" root || exit 1; done
  mv root "$1"
)
