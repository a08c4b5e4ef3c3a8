# shellcheck shell=bash

# check_no_gcc_extensions FILE...: fails if C or C++ code has one of the words of GCC and glibc that -Wpedantic lets
# pass. Comments and strings are left out, since kernels may have such words.
check_no_gcc_extensions() {
  local comment='//.*|/\*(?s:.*?)\*/' string='R"(\w*)\((?s:.*?)\)\1"|"(?:\\.|[^"\\\n])*"' quote="'\\\\?\"'"
  local portable='\b__(?:cplusplus|inline|(?:FILE|LINE|VA_ARGS|VA_OPT|func)__)\b'
  local extension='\b__\w+|\bgnu::\w+|#\s*pragma\s+(?:GCC|clang)|\bM_(?:PI|SQRT)\w*|\bssize_t\b'
  local status=0
  grep --perl-regexp --null-data --only-matching --with-filename \
    "(?:$comment|$string|$quote|$portable)(*SKIP)(*FAIL)|$extension" -- "$@" | tr '\0' '\n' || status=$?
  ((status == 1))
}
