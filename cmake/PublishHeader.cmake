# cmake -DFROM=header -DTO=copy -P PublishHeader.cmake
#
# Within the project the harness's headers are "cases/findings.hpp" and the like. Such names could clash with a
# user's own, so the published copies lie under clproof/ and include each other by that name.
file(READ ${FROM} contents)
string(REGEX REPLACE "#include \"(clproof/)?" "#include \"clproof/" contents "${contents}")
file(WRITE ${TO} "${contents}")
