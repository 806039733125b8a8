#!/usr/bin/env bash
# Builds and runs the fuzzers. `./dev fuzz` installs what this needs and calls it.
# usage: campaign.sh build [TARGET...]   build under ASan and UBSan, by default the fuzzers
#        campaign.sh run SECONDS [FLAG...]  run each fuzzer that long, then give Dawn what was accepted
#        campaign.sh fixed COUNT         the same on COUNT mutants of each seed, which are the same every time
#        campaign.sh coverage            the share of the library's lines that the inputs so far reach
# FUZZERS picks among "wgsl spirv text". Inputs collect in build/fuzz/corpus, and findings in build/fuzz/findings.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
out=${TINCTURE_BUILD:-$PWD/build}/fuzz
export TINCTURE_BUILD=$out
export UBSAN_OPTIONS=print_stacktrace=1

configure() {
  local folder=$1 flags=$2
  shift 2
  cmake -S . -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None \
    -DTINCTURE_UNITY=ON -DCMAKE_CXX_FLAGS="$flags" "$@" >&2
}

build() {
  configure "$out" "-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr,function \
-fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp -D_GLIBCXX_ASSERTIONS" \
    -DTINCTURE_FUZZING_ENGINE=-fsanitize=fuzzer
  cmake --build "$out" --target "${@:-fuzzers}" >&2
}

# Runs the fuzzers side by side, each on the folders of its kind of input in those that $1 names, then asks Dawn.
run_in() {
  local name kind length status=0 pids=() folders
  read -ra folders <<<"$1"
  folders=("${folders[@]/#/$out/}")
  shift
  mkdir -p "$out/findings"
  for name in ${FUZZERS:-wgsl spirv text}; do
    kind=binary length=24576
    [[ $name != text ]] || kind=text length=4096
    (
      "$out/${name}_fuzzer" -max_len=$length -len_control=0 -artifact_prefix="$out/findings/$name-" "$@" \
        "${folders[@]/%//$kind}" fuzzers/regressions >"$out/$name.log" 2>&1 || { tail -n 60 "$out/$name.log" && exit 1; }
      echo "$name: $(tail -n 1 "$out/$name.log")"
    ) &
    pids+=($!)
  done
  for pid in "${pids[@]}"; do wait "$pid" || status=1; done
  node fuzzers/check_accepted.mjs "${folders[@]/%//binary}" fuzzers/regressions || status=1
  return $status
}

run() {
  local seconds=$1
  shift
  node fuzzers/seeds.mjs "$out/seeds"
  mkdir -p "$out"/corpus/{binary,text}
  run_in "corpus seeds" -max_total_time="$seconds" -timeout=20 "$@"
}

# Neither coverage, the clock nor an earlier run picks these inputs.
fixed() {
  local kind
  node fuzzers/seeds.mjs "$out/seeds"
  rm -rf "$out/mutants"
  for kind in binary text; do
    mkdir -p "$out/mutants/$kind"
    "$out/fuzz_replay" --mutants "$1" "$out/mutants/$kind" "$out/seeds/$kind"
  done
  run_in "mutants seeds" -runs=0
}

coverage() {
  local folder=$out/coverage
  configure "$folder" "-O0 -fprofile-instr-generate -fcoverage-mapping"
  cmake --build "$folder" --target fuzz_replay >&2
  LLVM_PROFILE_FILE=$folder/raw "$folder/fuzz_replay" "$out"/{corpus,seeds}/* fuzzers/regressions 2>"$folder/log"
  llvm-profdata-19 merge -o "$folder/profile" "$folder/raw"
  llvm-cov-19 report "$folder/fuzz_replay" -instr-profile "$folder/profile" -ignore-filename-regex 'src/cli/' \
    -show-region-summary=false -show-branch-summary=false src
}

case ${1:-} in
  build | run | fixed | coverage) "$@" ;;
  *) sed -n '3,7s/^# //p' "$0" >&2 && exit 1 ;;
esac
