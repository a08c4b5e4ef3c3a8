#include "check/reproducer.hpp"

#include <fmt/format.h>

#include "check/c_program.hpp"
#include "check/launcher.hpp"
#include "check/shrinking.hpp"
#include "device/kernel_source.hpp"
#include "text/strings.hpp"

namespace clproof::builtins {
namespace {

constexpr std::string_view kMain = R"(
int main(int argc, char** argv) {
  build(argc, argv);
  /* Every work-item gets the same operands. */
  for (size_t k = 0; k < sizeof operands / sizeof *operands; ++k) {
    const size_t size = operand_bytes[k];
    for (size_t i = 0; i < items; ++i) memcpy(in + at[k] + i * size, operands[k], size);
  }
  run(kernel_name, which, items, at);

  for (size_t i = 0; i < items; ++i) {
    result_bits got;
    memcpy(&got, out + RESULT_AT(i), sizeof got);
    if (IS_RIGHT(got, out, i)) continue;
    printf("WRONG: work-item %zu gives the bits 0x%llx; expected %s\n", i, (unsigned long long)got,
           expectation);
    return 1;
  }
  puts(verdict_if_right);
  return 0;
}
)";

std::string declare_operands(const Operation& operation, const Sample& failure) {
  std::string text;
  std::vector<std::string> names;
  std::size_t first_lane = 0;
  for (const Port& port : operation.operands) {
    names.emplace_back(1, static_cast<char>('a' + names.size()));
    text += fmt::format("static const uint{}_t {}[] = {{\n", facts_of(port.type).bits, names.back());
    for (const Lanes& point : failure.item) {
      for (std::size_t lane = first_lane; lane < first_lane + port.lanes; ++lane) {
        text += fmt::format("    {:#x}u, /* {} {} */\n", point[lane], type_name(port.type),
                            decimal_text(port.type, point[lane]));
      }
    }
    text += "};\n";
    first_lane += port.lanes;
  }
  return text + fmt::format(
                    "static const void* const operands[] = {{{}}};\n"
                    "static const size_t operand_bytes[] = {{sizeof {}}};\n",
                    text::join(names, ", "), text::join(names, ", sizeof "));
}

// Asks the oracle which values it would take in the failure's lane.
class Acceptance {
 public:
  Acceptance(const Trial& trial, const Sample& failure)
      : type(lane_types(trial.operation.results)[failure.verdict.lane]),
        oracle_(trial.oracle),
        failure_(failure),
        results_(failure.results) {
    // Another wrong lane would hide the ruling on this one.
    for (std::size_t tries = 0; tries < kWidths.back(); ++tries) {
      const Verdict verdict = oracle_.decide(failure.operands, results_, Effort::kPrecise);
      if (verdict.outcome == Outcome::kWrong) results_[verdict.lane] = verdict.expected;
    }
  }

  // The last of the right values from the expected one on, in a direction.
  Bits end(std::int64_t direction) const {
    Bits reached = failure_.verdict.expected;
    for (int shift = facts_of(type).bits - 2; shift >= 0 && is_floating(type); --shift) {
      const Bits candidate = neighbour(type, reached, direction * (std::int64_t{1} << shift));
      const bool wrapped = (to_rank(type, candidate) > to_rank(type, reached)) != (direction > 0);
      if (!wrapped && is_right(candidate)) reached = candidate;
    }
    return reached;
  }

  const Type type;

  bool is_right(Bits candidate) const {
    Lanes results = results_;
    results[failure_.verdict.lane] = candidate;
    return oracle_.decide(failure_.operands, results, Effort::kPrecise).outcome == Outcome::kRight;
  }

 private:
  const Oracle& oracle_;
  const Sample& failure_;
  Lanes results_;
};

// Where work-item `i` puts a lane of the failure's results, in C.
std::string offset_of(const Operation& operation, const Sample& failure, std::size_t lane) {
  // Only a pointer's result has a column beyond the first, and then each column has one lane.
  const std::size_t column = operation.results[0].lanes > 1 ? 0 : lane;
  const Port& port = operation.results[column];
  return fmt::format("(at[{}] + ((i) * {} + {}) * {})", kOperandOffsets + column,
                     failure.item.size() * port.lanes, failure.position * port.lanes + lane - column,
                     bytes_of(port.type));
}

bool may_flush_an_operand(const Trial& trial, const Sample& failure) {
  const std::vector<Type> types = lane_types(trial.operation.operands);
  for (std::size_t k = 0; k < types.size(); ++k) {
    if (is_subnormal(types[k], failure.operands[k]) && trial.conditions.may_flush(types[k])) return true;
  }
  return false;
}

// With flushing, the right values of one result depend on the others. So this looks for the wrong ones.
std::string declare_wrong_results(const Trial& trial, const Sample& failure) {
  const Operation& operation = trial.operation;
  const std::vector<Type> types = lane_types(operation.results);
  std::vector<std::string> values;
  std::vector<std::string> differences;
  for (std::size_t lane = 0; lane < types.size() - (operation.results[0].is_padded ? 1 : 0); ++lane) {
    values.push_back(describe_value(types[lane], failure.results[lane]));
    differences.push_back(fmt::format("memcmp(out + {}, &(uint{}_t){{{:#x}u}}, {})",
                                      offset_of(operation, failure, lane), facts_of(types[lane]).bits,
                                      failure.results[lane], bytes_of(types[lane])));
  }
  return fmt::format(
      "static const char expectation[] = {};\n"
      "static const char verdict_if_right[] = \"changed: rerun the case to judge the new result\";\n"
      "#define IS_RIGHT(got, out, i) ({})\n",
      c_string("the result for the operands as given or flushed, which is not " + text::join(values, ", ")),
      text::join(differences, " || \\\n    "));
}

std::string declare_expectation(const Trial& trial, const Sample& failure) {
  if (may_flush_an_operand(trial, failure)) return declare_wrong_results(trial, failure);
  const Acceptance acceptance(trial, failure);
  const Type type = acceptance.type;
  std::string words = describe_value(type, failure.verdict.expected);
  std::string test;
  if (is_nan(type, failure.verdict.expected) && trial.operation.judges_by_kind) {
    words = "a NaN";
    test = fmt::format("(got & {:#x}u) > {:#x}u", top_bit(type) - 1, infinity_bits(type));
  } else if (const Bits low = acceptance.end(-1), high = acceptance.end(1); low == high) {
    test = fmt::format("got == {:#x}u", low);
  } else {
    words += fmt::format(", or any from {} to {}", exact_text(type, low), exact_text(type, high));
    // Floating bits order as sign and magnitude.
    test = ((low ^ high) & top_bit(type)) == 0
               ? fmt::format("got >= {:#x}u && got <= {:#x}u", std::min(low, high), std::max(low, high))
               : fmt::format("got <= {:#x}u || (got >= {:#x}u && got <= {:#x}u)", high, top_bit(type), low);
  }
  // A subnormal result may be flushed.
  for (const Bits zero : {Bits{0}, top_bit(type)}) {
    if (is_floating(type) && acceptance.is_right(zero))
      test = fmt::format("({}) || got == {:#x}u", test, zero);
  }
  return fmt::format(
      "static const char expectation[] = {};\nstatic const char verdict_if_right[] = \"right\";\n"
      "#define IS_RIGHT(got, out, i) ({})\n",
      c_string(words), test);
}

std::string declare_launch(const Operation& operation, const Sample& failure, const ProgramText& program) {
  const ProgramText::Place& place = program.places.at(operation.overloads[failure.overload].body);
  return fmt::format(
      "static const char kernel_name[] = {};\nstatic const cl_uint which = {};\n"
      "static const size_t items = {};\nstatic const cl_uint at[7] = {};\n"
      "typedef uint{}_t result_bits;\n#define RESULT_AT(i) {}\n",
      c_string(program.kernels[place.kernel]), place.which, c_items(operation), c_offsets(operation),
      facts_of(lane_types(operation.results)[failure.verdict.lane]).bits,
      offset_of(operation, failure, failure.verdict.lane));
}

std::string write_for(const Trial& trial, const Sample& failure, const ProgramText& program) {
  const Operation& operation = trial.operation;
  const Verdict& verdict = failure.verdict;
  const Type type = lane_types(operation.results)[verdict.lane];
  const std::string comment = fmt::format(
      "{}\n  expected {}\n  got      {}\n  rule     {}\n\nFound by clproof's case {}. Exits 1 if the result "
      "is wrong.",
      locate(trial.operation, failure), describe_value(type, verdict.expected),
      failure.is_unwritten ? kNeverWrittenText : describe_value(type, failure.results[verdict.lane]),
      verdict.rule, trial.context.name);
  return c_beginning(comment, trial.conditions.device, program) + declare_operands(operation, failure) +
         "\n" + declare_expectation(trial, failure) + "\n" + declare_launch(operation, failure, program) +
         std::string(kMain);
}

}  // namespace

std::string write_reproducer(const Trial& trial, const Sample& failure) {
  const ProgramText& judged = trial.pack.text_of(trial.operation);
  const Member culprit{{trial.subject.function, &trial.operation},
                       &trial.operation.overloads[failure.overload]};
  const Shrinker shrinker(trial.context, judged.own_options, judged.group_size, flaws::kBits,
                          [&](const ProgramText& program) { return write_for(trial, failure, program); });
  std::vector<Member> members = members_of(judged.workloads);
  const std::size_t kernel = judged.places.at(culprit.overload->body).kernel;
  std::erase_if(members, [&](const Member& member) {
    return judged.places.at(member.overload->body).kernel != kernel;
  });
  std::string alone = shrinker.write({culprit});
  if (!trial.context.runs_reproducers || failure.is_known || members.size() == 1 ||
      run_reproducer(trial.context, alone).end != ReproducerRun::End::kPassed) {
    return alone;
  }
  return shrinker.shrink(members, culprit.overload).value_or(alone);
}

std::string write_reproducer(const Trial& trial) {
  const ProgramText& judged = trial.pack.text_of(trial.operation);
  // Each overload gets a kernel of its own.
  return write_launcher(trial.conditions.device,
                        write_program(trial.context, {{trial.subject.function, &trial.operation}},
                                      judged.own_options, 1, judged.group_size));
}

}  // namespace clproof::builtins
