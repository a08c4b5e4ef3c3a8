#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/builder.hpp"
#include "solvers/model/line_model.hpp"
#include "solvers/task.hpp"

// A solver lists the candidates that it has for a task, and says what each costs. The planner chooses.
namespace clproof::fft {

// One way to do a task. It generates no kernel until `build` is called.
struct Solution {
  double cost = 0;  // its parts included; see device/profile.hpp
  std::function<void(Builder&, const Ends&)> build;
  std::shared_ptr<const LineKernel> kernel;  // without its ends, if that is all that `build` adds
};

// Null where a task has no solution.
using Part = std::shared_ptr<const Solution>;

// The planner, as one candidate sees it. All that the candidate asks for becomes part of its Decision.
class Choice {
 public:
  virtual ~Choice() = default;

  virtual const Target& target() const = 0;

  // The planner's solution of a smaller task.
  virtual Part part(const Task& task) = 0;

  // One of `options`, which have a `cost` and a label(), as the parameter `name`. Nothing if there is none.
  template <class Option>
  std::optional<Option> pick(std::string_view name, const std::vector<Option>& options) {
    std::vector<double> costs;
    costs.reserve(options.size());
    for (const Option& option : options) costs.push_back(option.cost);
    const auto index = pick_index(name, costs, [&](std::size_t i) { return options[i].label(); });
    if (!index) return std::nullopt;
    return options[*index];
  }

  // For a parameter that is "yes" or "no". Both must work.
  bool pick_flag(std::string_view name, bool is_better);

  // One of list_factorings(), which the planner remembers.
  virtual std::optional<Factoring> pick_radices(std::string_view name, Precision precision,
                                                std::size_t length) = 0;

  // Whether the candidate has lost if it costs at least this. It may then give up.
  virtual bool is_beaten_at(double cost) const = 0;

 protected:
  virtual std::optional<std::size_t> pick_index(std::string_view name, std::span<const double> costs,
                                                const std::function<std::string(std::size_t)>& label) = 0;
};

struct Parameter {
  std::string name;
  std::string value;

  bool operator==(const Parameter&) const = default;
};

struct Candidate {
  // Gives nothing if the candidate turns out not to work.
  std::function<std::optional<Solution>(Choice&)> solve;

  std::vector<Parameter> parameters;  // that tell it from the solver's other candidates

  // Where costs are too rough or too slow to compare candidates, the model knows only their order. It
  // considers a fallback level only if nothing at a lower one works.
  int fallback = 0;
};

using Candidates = std::vector<Candidate>;

// The program as one kernel, with a choice of tile. Nothing if it does not fit.
std::optional<Solution> one_kernel(Choice& choice, const Lines& lines, const LineProgram& program);

// The same with the cost of the copies that the task's jobs take.
std::optional<Solution> one_kernel_for(Choice& choice, const ComplexTask& task, LineProgram program);

// The part with other stages around it, which cost nothing.
std::optional<Solution> through_stages(const Part& part,
                                       const std::function<Ends(const Ends&)>& ends_of_part);

}  // namespace clproof::fft
