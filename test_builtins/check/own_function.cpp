#include "check/own_function.hpp"

#include <exception>

#include "device/program_text.hpp"

namespace clproof::builtins {

std::vector<std::size_t> widths_of_own_function(const CaseContext& context, const Subject& subject,
                                                Narrowing narrowing) {
  const std::vector<std::size_t> wanted =
      narrowing.widths.empty() ? std::vector(kWidths.begin(), kWidths.end()) : narrowing.widths;
  std::vector<std::size_t> widths;
  std::exception_ptr first_error;
  for (const std::size_t width : wanted) {
    narrowing.widths = {width};
    const auto operations = operations_for(*subject.function, subject.mode, Tier::kStandard, narrowing);
    if (operations.empty()) continue;
    const Workload workload{subject.function, &operations.front()};
    const ProgramText text =
        write_program(context, {workload},
                      build_options(context.device.facts, context.settings, subject.mode, workload), 1);
    try {
      Compiler(context.device, context.settings).build(context.device.context.get(), text.build);
      widths.push_back(width);
    } catch (const ocl::Error&) {
      if (!first_error) first_error = std::current_exception();
    }
    context.progress(0);
  }
  if (!widths.empty()) return widths;
  if (first_error) std::rethrow_exception(first_error);
  throw SkipCase("the case makes no plain call at those widths, whose place the function could take");
}

}  // namespace clproof::builtins
