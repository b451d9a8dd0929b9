#!/usr/bin/env bash
# Usage: scripts/install-debian-programs.sh nginx procps:pgrep
# Installs each Debian package whose program is missing, and starts no service. The program has the package's name,
# or follows a colon as a name or a pattern of paths.
set -euo pipefail
PATH=$PATH:/usr/sbin

missing=()
for entry in "$@"; do
  program=${entry#*:}
  if [[ $program == /* ]]; then find=(compgen -G); else find=(command -v); fi
  "${find[@]}" "$program" >/dev/null || missing+=("${entry%%:*}")
done
if ((${#missing[@]} == 0)); then exit; fi
if ((EUID != 0)); then exec sudo "$0" "$@"; fi

# Debian starts a package's service on installation unless this script answers 101.
policy=/usr/sbin/policy-rc.d
if [[ ! -e $policy ]]; then
  trap 'rm -f "$policy"' EXIT
  printf '#!/bin/sh\nexit 101\n' >"$policy"
  chmod +x "$policy"
fi

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"

# Nor should a service start at the next boot.
for package in "${missing[@]}"; do
  if [[ -d /run/systemd/system && -e /lib/systemd/system/$package.service ]]; then
    systemctl disable --now "$package"
  fi
done
