#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "numbers/lane.hpp"

// A kernel as a typed tree, with its launch and its data.
namespace clproof::kernels {

enum class Space { kPrivate, kLocal, kGlobal, kConstant };

// What each kind makes of a node's other members. Children are in brackets.
enum class Kind {
  kLiteral,      // `lanes`: one for each lane, or one for all
  kAccess,       // the variable `name`, or [index] its element; perhaps a `member` of that. A vector of an
                 // array of scalars is a vload or a vstore.
  kCall,         // the Operation `name` [operands]
  kConvert,      // [value]; `name` is a suffix such as _sat
  kReinterpret,  // [value]
  kSwizzle,      // [value]; `name` has a hexadecimal digit for each lane
  kVector,       // [pieces], or [one scalar] for all lanes
  kChoice,       // [condition, if true, if false]; a scalar condition evaluates only one of them
  kAcross,       // `name` is any, all or shuffle [operands]
  kQuery,        // the work-item function `name` of the dimension `length`
  kCollective,   // the Collective `name` [value]
  kInvoke,       // the helper function `name` [arguments]
  kAddress,      // of the element [index] of `name`, in `space`

  kBlock,     // [statements]
  kDeclare,   // the variable `name` [value], or an array of `length`. A private one without a value is zero.
  kPointer,   // declares `name` [address]
  kAssign,    // [target, value]; `name` is the operator before the =
  kIf,        // [condition, block, block]
  kLoop,      // [declaration, condition, assignment, block]; `name` is for or do
  kSwitch,    // [value, a block for each case from 0, and one for the default]
  kJump,      // `name` is break, continue or return [value]
  kBarrier,   // `name` is its flags
  kAtomic,    // the Atomic `name` [address, value]
  kFunction,  // the helper `name` [declarations and pointers without children, block]
};

constexpr const char* kLocalFence = "CLK_LOCAL_MEM_FENCE";
constexpr const char* kGlobalFence = "CLK_GLOBAL_MEM_FENCE";

struct Node {
  Kind kind = Kind::kBlock;
  Type type;
  std::string name;
  std::vector<Node> children;
  std::vector<Lane> lanes;
  std::string member;
  std::size_t length = 0;
  Space space = Space::kPrivate;
  unsigned id = 0;  // from number_nodes()

  bool is_expression() const { return kind < Kind::kBlock; }
};

// A buffer, or in private space a scalar.
struct Parameter {
  std::string name;
  Type type;  // never of 3 lanes
  Space space = Space::kGlobal;
  std::vector<Lane> lanes;
  bool is_read_only = false;
  bool is_restrict = false;

  std::size_t length() const { return lanes.size() / type.width; }
};

struct Member {
  std::string name;
  Type type;
};

using Extent = std::array<std::size_t, 3>;

struct Launch {
  std::size_t dimensions = 1;
  Extent group{1, 1, 1};
  Extent groups{1, 1, 1};

  std::size_t group_size() const { return group[0] * group[1] * group[2]; }
  std::size_t group_count() const { return groups[0] * groups[1] * groups[2]; }
  std::size_t items() const { return group_size() * group_count(); }
};

struct Program {
  std::vector<Parameter> parameters;
  std::vector<Member> members;  // of its struct type
  Node functions;               // a block of them
  Node body;
  Launch launch;
  Scalar size_type = kUlong;  // what size_t is on the device
  Rules rules;
};

// Parents come before their children. Both take a const or a mutable tree.
template <class Tree, class Visit>
void walk(Tree& node, const Visit& visit) {
  visit(node);
  for (auto& child : node.children) walk(child, visit);
}

template <class Whole, class Visit>
void walk_program(Whole& program, const Visit& visit) {
  walk(program.functions, visit);
  walk(program.body, visit);
}

// Gives a fresh id to each node that has none, or that of another.
void number_nodes(Program& program);

// Throws std::logic_error if there is none.
Node& node_with_id(Program& program, unsigned id);

bool has_kind(const Node& tree, Kind kind);

// The variable or array that an assignment or an atomic changes.
const Node& target_of(const Node& statement);

}  // namespace clproof::kernels
