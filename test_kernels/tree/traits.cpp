#include "tree/traits.hpp"

#include <algorithm>
#include <cctype>

#include "text/strings.hpp"
#include "tree/teamwork.hpp"

namespace clproof::kernels {
namespace {

struct Phrase {
  const char* trait;
  const char* words;
  const char* unless = "";  // a trait that says more
};

// The most telling first.
constexpr auto kPhrases = std::to_array<Phrase>({
    {"barrier_in_loop", "a barrier in a loop"},
    {"barrier_in_branch", "a barrier under a condition"},
    {"two_barriers", "two barriers", "barrier_in_loop barrier_in_branch"},
    {"barrier", "a barrier", "barrier_in_loop barrier_in_branch two_barriers"},
    {"varying_loop", "a loop whose length differs between work-items"},
    {"switch", "a switch"},
    {"return", "an early return"},
    {"struct", "a struct"},
    {"private_array", "a private array"},
    {"helper", "a helper function", "two_barriers"},
    {"loop", "a loop", "varying_loop barrier_in_loop"},
    {"branch", "a branch", "barrier_in_branch"},
});

constexpr std::size_t kTraitsDescribed = 2;

class Survey {
 public:
  explicit Survey(const Program& program) {
    // The second round sees what loops carry.
    for (int round = 0; round < 2; ++round) {
      visit(program.functions, {});
      visit(program.body, {});
    }
    std::size_t barriers = 0;
    walk_program(program, [&](const Node& node) { barriers += node.kind == Kind::kBarrier ? 1 : 0; });
    if (barriers > 1) traits.insert("two_barriers");
    if (!program.members.empty()) traits.insert("struct");
  }

  Traits traits;

 private:
  struct Surroundings {
    bool in_loop = false;
    bool in_branch = false;
    bool varies = false;
    bool in_helper = false;
  };

  bool varies(const Node& node) const {
    return (node.kind == Kind::kQuery && (node.name == "get_local_id" || node.name == "get_global_id")) ||
           (node.kind == Kind::kAccess && varying_.contains(node.name)) ||
           std::ranges::any_of(node.children, [&](const Node& child) { return varies(child); });
  }

  void note_type(Type type) {
    if (type.width > 1) traits.insert("vector");
    if (type.is_real()) traits.insert(type.lane().name());
    if (type.is_integer()) traits.insert(std::to_string(type.bits()) + "_bits");
  }

  void note_expression(const Node& node) {
    if (node.kind != Kind::kQuery) note_type(node.type);
    if (node.kind == Kind::kCall || node.kind == Kind::kAcross || node.kind == Kind::kCollective)
      traits.insert(std::isalpha(node.name[0]) != 0 && node.name != "negate" ? node.name + "()" : node.name);
    if (node.kind == Kind::kConvert)
      traits.insert(node.name.empty() ? "conversion" : "convert" + node.name + "()");
    if (node.kind == Kind::kCollective) traits.insert("collective");
    if (node.kind == Kind::kReinterpret) traits.insert("as_type");
    if (node.kind == Kind::kSwizzle) traits.insert("swizzle");
    if (node.kind == Kind::kChoice) traits.insert("?:");
  }

  void note_statement(const Node& node, const Surroundings& around) {
    const auto note = [&](bool has_it, const std::string& trait) {
      if (has_it) traits.insert(trait);
    };
    const bool is_declared = node.kind == Kind::kDeclare || node.kind == Kind::kPointer;
    if ((is_declared || node.kind == Kind::kAssign) && (around.varies || varies(node)))
      varying_.insert(is_declared ? node.name : target_of(node).name);
    note(node.kind == Kind::kAssign && !node.name.empty(), node.name);
    note(node.kind == Kind::kDeclare && node.length != 0,
         node.space == Space::kLocal ? "local_array" : "private_array");
    note(node.kind == Kind::kPointer, "pointer");
    note(node.kind == Kind::kIf, "branch");
    note(node.kind == Kind::kLoop, "loop");
    note(node.kind == Kind::kLoop && around.in_loop, "nested_loop");
    note(node.kind == Kind::kLoop && varies(node.children[1]), "varying_loop");
    note(node.kind == Kind::kSwitch, "switch");
    note(node.kind == Kind::kJump && !(around.in_helper && node.name == "return"), node.name);
    note(node.kind == Kind::kBarrier, "barrier");
    note(node.kind == Kind::kBarrier && around.in_loop, "barrier_in_loop");
    note(node.kind == Kind::kBarrier && around.in_branch, "barrier_in_branch");
    note(node.kind == Kind::kAtomic, node.name + "()");
    note(node.kind == Kind::kAtomic && atomic_named(node.name).is_collective(), "collective");
    note(node.kind == Kind::kFunction, "helper");
  }

  void visit(const Node& node, Surroundings around) {
    node.is_expression() ? note_expression(node) : note_statement(node, around);
    if (node.kind == Kind::kLoop) {
      around.in_loop = true;
      around.varies = around.varies || varies(node.children[1]);
    } else if (node.kind == Kind::kIf || node.kind == Kind::kSwitch) {
      around.in_branch = true;
      around.varies = around.varies || varies(node.children[0]);
    }
    around.in_helper = around.in_helper || node.kind == Kind::kFunction;
    for (const Node& child : node.children) visit(child, around);
  }

  std::set<std::string> varying_;  // variables that may differ between the work-items of a group
};

}  // namespace

Traits traits_of(const Program& program) {
  return Survey(program).traits;
}

std::string describe(const Traits& traits) {
  std::vector<std::string> words;
  for (const Phrase& phrase : kPhrases) {
    const auto has = [&](const std::string& trait) { return traits.contains(trait); };
    if (has(phrase.trait) && std::ranges::none_of(text::words_of(phrase.unless), has))
      words.emplace_back(phrase.words);
  }
  // Where control flow has survived the reduction, the functions are mostly just what it carries.
  const bool has_control_flow = !words.empty();
  const Traits everyday{"fma()", "mad()", "min()", "max()", "fmin()", "fmax()", "add_sat()"};
  for (const std::string& trait : words.size() < kTraitsDescribed ? traits : Traits()) {
    if (trait.ends_with("()") && (!has_control_flow || !everyday.contains(trait))) words.push_back(trait);
  }
  if (words.empty()) return traits.contains("vector") ? "plain arithmetic on vectors" : "plain arithmetic";
  words.resize(std::min(words.size(), kTraitsDescribed));
  return text::join(words, " and ");
}

}  // namespace clproof::kernels
