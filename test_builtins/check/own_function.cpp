#include "check/own_function.hpp"

#include <fmt/format.h>

#include <regex>
#include <set>
#include <stdexcept>

#include "device/kernel_source.hpp"
#include "device/own_source.hpp"
#include "device/program_text.hpp"
#include "text/strings.hpp"

namespace clproof::builtins {
namespace {

// Asks the device's compiler about the user's source, by building it with a few more lines.
class Probe {
 public:
  Probe(CaseContext& context, const std::string& options, bool uses_double, bool uses_half)
      : context_(context),
        options_("-w " + options),
        habits_(habits_of(context.device.facts)),
        source_(preamble(habits_, uses_double, uses_half) + own_source(context.settings)) {}

  std::optional<ocl::Error> error_with(const std::string& lines) const {
    // The offline compiler's errors are no OpenCL errors.
    Settings settings = context_.settings;
    settings.options.erase(kSpirvOption);
    const Compiler compiler(context_.device, settings);
    context_.progress(0);
    try {
      const std::string text = source_ + lines + "\nkernel void clproof_probe(global int* p) { *p = 0; }\n";
      compiler.build(context_.device.context.get(), compiler.prepare(text, options_));
      return std::nullopt;
    } catch (const ocl::Error& error) {
      if (error.code() != CL_BUILD_PROGRAM_FAILURE) throw;
      return error;
    }
  }

  bool mentions(const std::string& name) const {
    return std::regex_search(source_, std::regex(R"(\b)" + name + R"(\b)"));
  }

  // A call would also take an overload by converting its operands, and may fail in one that exists. But a
  // declaration with another result clashes with exactly the overload that has its parameters.
  bool has(const Operation& operation, const Overload& overload, const std::string& name) {
    std::smatch parameters;
    const bool is_plain = std::regex_search(overload.body, std::regex(name + R"(\(a(, [bcdp])*\))")) &&
                          std::regex_search(overload.label, parameters, std::regex(name + R"(\((.*)\))"));
    // A name that the source lacks may be that of another built-in, which compilers declare in their own
    // ways.
    if (!is_plain || !mentions(name)) return calls(overload, "");
    const std::string types = parameters[1];
    // Without its address space the pointer is generic, where there are such.
    const std::string generic = std::regex_replace(types, std::regex("private "), "");
    if (!takes_overloads_) {
      const std::string others = std::regex_replace(types, std::regex("[^,]+"), "clproof_other");
      takes_overloads_ = !clashes(name, others);
    }
    if (*takes_overloads_) return clashes(name, types) || (generic != types && clashes(name, generic));

    // It is a macro, or an old compiler allows no overload beside a plain function.
    const Port& result = operation.results.front();
    const std::string returned = type_name(result.type, result.lanes * overload.points_per_item);
    return calls(overload, fmt::format("#ifndef {0}\n{1} {0}({2});\n#endif\n", name, returned, generic));
  }

 private:
  bool builds(const std::string& lines) const { return !error_with(lines); }

  bool clashes(const std::string& name, const std::string& types) const {
    return !builds(
        fmt::format("typedef struct {{ int x; }} clproof_other;\n"
                    "__attribute__((overloadable)) clproof_other {}({});",
                    name, types));
  }

  bool calls(const Overload& overload, const std::string& before) const {
    return builds(before + kernel_source("clproof_call", {overload.body}, habits_.group_size));
  }

  CaseContext& context_;
  const std::string options_;
  const DriverHabits habits_;
  const std::string source_;
  std::optional<bool> takes_overloads_;
};

}  // namespace

void narrow_to_own_function(CaseContext& context, const Subject& subject, Narrowing& narrowing) {
  const Function& function = *subject.function;
  const std::string& name = narrowing.call;
  if (operations_for(function, subject.mode, Tier::kStandard, {.call = name}).empty())
    throw SkipCase("--call replaces only a built-in function, and no operator or other part of the language");
  const auto operations = operations_for(function, subject.mode, Tier::kStandard, narrowing);
  if (operations.empty()) throw SkipCase("the built-in has none of those widths");

  const Workload workload{&function, &operations.front()};
  Probe probe(context, build_options(context.device.facts, context.settings, subject.mode, workload),
              function.uses(Type::kDouble), function.uses(Type::kHalf));
  if (const std::optional<ocl::Error> error = probe.error_with("")) throw ocl::Error(*error);

  std::set<std::size_t> widths;
  std::vector<const Overload*> missing;
  for (const Operation& operation : operations) {
    for (const Overload& overload : operation.overloads) {
      if (!probe.has(operation, overload, name)) {
        missing.push_back(&overload);
        continue;
      }
      widths.insert(overload.width);
      narrowing.labels.push_back(overload.label);
    }
  }
  // A source may well lack a type. But a wrong name or width must fail, or a gate would take the skip for a
  // pass.
  if (widths.empty() && probe.mentions(name) && narrowing.widths.empty())
    throw SkipCase(
        fmt::format("the source has no {}, nor the same at another width", missing.front()->label));
  for (const Overload* overload : missing) {
    if (widths.empty() || (!narrowing.widths.empty() && !widths.contains(overload->width)))
      throw std::runtime_error("the source has no " + overload->label);
  }
  narrowing.widths.assign(widths.begin(), widths.end());
  context.findings.add_note("judged " + text::join(narrowing.labels, "; "));
}

}  // namespace clproof::builtins
