# shellcheck shell=bash

# check_folder_order TABLE: reads the paths of all C and C++ files of the current folder from standard input,
# and fails if one includes a header from a folder that comes later in the table, or lies in a folder that the
# table lacks.
check_folder_order() {
  awk -v table="$1" -f "$(dirname "${BASH_SOURCE[0]}")/folder_order.awk"
}
