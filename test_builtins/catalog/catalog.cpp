#include "catalog/catalog.hpp"

#include "catalog/row.hpp"

namespace clproof::builtins {

std::vector<Family> all_families() {
  return {{"operators", 12, true, functions_of(operator_rows())},
          {"math", 7, true, functions_of(math_rows())},
          {"exact_math", 14, true, functions_of(exact_math_rows())},
          {"nan", 3, false, nan_functions()},
          {"reduced_math", 14, true, functions_of(reduced_math_rows())},
          {"common", 12, false, functions_of(common_rows())},
          {"geometric", 12, false, functions_of(geometric_rows())},
          {"relational", 20, false, relational_functions()},
          {"selection", 40, false, selection_functions()},
          {"integer", 48, false, integer_functions()},
          {"integer_dot", 20, false, integer_dot_functions()},
          {"conversions", 90, false, conversion_functions()},
          {"reinterpretation", 40, false, reinterpreting_functions()},
          {"half_storage", 12, false, half_storage_functions()},
          {"shuffles", 10, false, shuffle_functions()},
          {"integer_operators", 48, false, integer_operator_functions()},
          {"comparisons", 40, false, comparison_functions()},
          {"casts", 90, false, cast_functions()},
          {"vectors", 20, false, vector_functions()},
          {"constants", 10, false, constant_functions()}};
}

}  // namespace clproof::builtins
