# See folder_order.sh.

function read_table(   line, count, words, k) {
  while ((getline line < table) > 0) {
    count = split(line, words)
    if (count == 0 || words[1] ~ /^#/) continue
    has_order[words[1]] = 1
    for (k = 2; k <= count; ++k) rank[words[1], words[k]] = k
  }
}

function complain(message) {
  if (!(message in complaints)) print message
  complaints[message] = failed = 1
}

function below(parent, name) {
  return parent == "." ? name : parent "/" name
}

# Include paths differ from target to target, so a header is known by every ending of its path.
function add_header(path,   ending) {
  for (ending = path; ; ending = substr(ending, index(ending, "/") + 1)) {
    headers[ending] = headers[ending] " " path
    if (index(ending, "/") == 0) return
  }
}

function check_listed(file,   count, parts, parent, k) {
  count = split(file, parts, "/")
  parent = "."
  for (k = 1; k < count; ++k) {
    if (parent in has_order && !((parent, parts[k]) in rank)) complain(below(parent, parts[k]) " is not in " table)
    parent = below(parent, parts[k])
  }
}

# Empty if the file may include the header. The order counts in the folder where their paths part.
function objection(file, header,   own, other, own_count, other_count, parent, k) {
  own_count = split(file, own, "/")
  other_count = split(header, other, "/")
  parent = "."
  for (k = 1; k < own_count && k < other_count; ++k) {
    if (own[k] != other[k]) {
      if (!((parent, own[k]) in rank) || !((parent, other[k]) in rank)) return ""
      if (rank[parent, other[k]] < rank[parent, own[k]]) return ""
      return below(parent, own[k]) " may not use " below(parent, other[k])
    }
    parent = below(parent, own[k])
  }
  return ""
}

function shared_length(one, other,   k) {
  for (k = 0; k < length(one) && substr(one, k + 1, 1) == substr(other, k + 1, 1); ++k) {}
  return k
}

# Of several headers with that name, the nearest one is meant. Empty for a generated or foreign header.
function find_header(file, name,   count, candidates, nearest, k) {
  while (sub(/^\.\.?\//, "", name)) {}
  count = split(headers[name], candidates)
  nearest = candidates[1]
  for (k = 2; k <= count; ++k) {
    if (shared_length(file, candidates[k]) > shared_length(file, nearest)) nearest = candidates[k]
  }
  return nearest
}

function check_includes(file,   line, number, pieces, reason) {
  while ((getline line < file) > 0) {
    ++number
    if (line !~ /^#[ ]*include[ ]*"/) continue
    split(line, pieces, "\"")
    reason = objection(file, find_header(file, pieces[2]))
    if (reason != "") complain(file ":" number ": includes " pieces[2] ", but " reason)
  }
  close(file)
}

BEGIN { read_table() }

{
  files[NR] = $0
  if ($0 ~ /\.h(pp)?$/) add_header($0)
}

END {
  for (i = 1; i <= NR; ++i) {
    if (files[i] ~ /(^|\/)tests\//) continue
    check_listed(files[i])
    check_includes(files[i])
  }
  exit failed
}
