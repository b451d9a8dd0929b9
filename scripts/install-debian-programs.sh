#!/usr/bin/env bash
# Usage: scripts/install-debian-programs.sh prometheus nginx
# Installs each program that is missing from the Debian package of its name, and starts no service.
set -euo pipefail
PATH=$PATH:/usr/sbin

missing=()
for program in "$@"; do
  command -v "$program" >/dev/null || missing+=("$program")
done
if ((${#missing[@]} == 0)); then exit; fi
if ((EUID != 0)); then exec sudo "$0" "${missing[@]}"; fi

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
for program in "${missing[@]}"; do
  if [[ -d /run/systemd/system && -e /lib/systemd/system/$program.service ]]; then
    systemctl disable --now "$program"
  fi
done
