#pragma once

#include <map>
#include <memory>
#include <string>

#include "planner/decision.hpp"
#include "planner/evaluator.hpp"

namespace clproof::fft {

struct Solved {
  Decision decision;
  Solution solution;
};

// Asks the solvers for their candidates, solves the parts that those ask for in the same way, and has the
// evaluator pick. As in FFTW, a task that comes up again gets the same answer.
class Search {
 public:
  Search(const Target& target, Evaluator& evaluator) : target_(target), evaluator_(evaluator) {}

  // Null if nothing works. With `forced`, only candidates that agree with it count; the parameters and the
  // trailing parts that it leaves out are picked as usual.
  std::shared_ptr<const Solved> solve(const Task& task, const Decision* forced = nullptr);

  // Why a forced decision did not work.
  const std::string& complaint() const { return complaint_; }

 private:
  class Attempt;

  std::shared_ptr<const Solved> best_of(const Task& task, const Decision* forced);
  void complain(const std::string& complaint);

  const Target& target_;
  Evaluator& evaluator_;
  std::map<Task, std::shared_ptr<const Solved>> solved_;
  std::map<std::pair<Precision, std::size_t>, std::vector<RatedFactoring>> factorings_;

  // The deepest complaint is the most exact.
  std::string complaint_;
  std::size_t complaint_depth_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace clproof::fft
