#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "cases/random.hpp"
#include "families/abilities.hpp"
#include "tree/build.hpp"

namespace clproof::kernels {

// A name that drawn code may use.
struct Symbol {
  Array array;  // a length of 0 is a variable
  bool is_writable = false;
  bool is_counter = false;  // of a loop: an integer from 0 to kMostCount

  Node value() const { return variable(array.name, array.type); }
};

constexpr int kMostCount = 64;

// The values that a buffer starts with.
enum class Fill { kSmall, kWild, kZero, kMarker };

// Writes one kernel, statement by statement. Compilers evaluate a call's arguments in different orders, so
// two draws never share an expression, unless braces order them: a seed gives the same kernel on every host.
class Author {
 public:
  using Body = std::function<void()>;
  using BodyOf = std::function<void(const Node& counter)>;
  using NodeOf = std::function<Node(const Node& counter)>;

  Author(Random random, const Abilities& abilities);

  Random& random() { return random_; }
  bool chance(int percent) { return random_.below(100) < static_cast<std::uint64_t>(percent); }
  std::size_t between(std::size_t least, std::size_t most) { return random_.between(least, most); }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return random_.pick(choices);
  }
  const Abilities& abilities() const { return abilities_; }

  // One of those that the device has.
  Scalar pick_scalar(std::vector<Scalar> choices);
  Lane draw_lane(Type type, Fill fill);

  Program& program() { return program_; }
  const Launch& launch() const { return program_.launch; }
  std::size_t group_size() const { return launch().group_size(); }

  // Makes the group smaller where the device needs that.
  void set_launch(const Launch& launch);

  // Variables with local_index(), group_index() and global_index(), of one drawn type. They are declared at
  // the start of the kernel. Not for helpers.
  Node me();
  Node my_group();
  Node my_place();

  // The group's size, or any other number, as a literal or as something that the compiler does not know.
  Node size_of_group(Type type);
  Node number(const std::string& hint, Type type, Integer value);

  Array input(const std::string& hint, Type type, std::size_t length, Fill fill = Fill::kSmall);
  Array output(const std::string& hint, Type type, std::size_t length, Fill fill = Fill::kMarker);
  Array array(const std::string& hint, Type type, std::size_t length, Space space);

  // Stores each work-item's value in a buffer of its own.
  void publish(const Node& value);

  Node let(const std::string& hint, const Node& value);
  Array point_to(const Array& array, std::size_t length, const Operand& offset);
  void assign(const Node& target, const Operand& value, const std::string& operation = "");
  void add(Node statement) { blocks_.back().children.push_back(std::move(statement)); }
  void barrier(Space space = Space::kLocal);
  Node block(const Body& body);
  void when(
      const Node& condition, const Body& if_true, const Body& if_false = [] {});

  // for (counter = first; condition; counter operation= step) body
  struct Header {
    Node first;
    NodeOf condition;
    std::string operation;
    Node step;
    bool tests_at_end = false;
    bool is_small = false;  // the counter stays from 0 to kMostCount
  };
  void loop(const std::string& hint, const Header& header, const BodyOf& body);

  // From `first`, in its type, by `step` while below `end`.
  void count(const std::string& hint, const Node& first, const Operand& end, const Operand& step,
             const BodyOf& body);

  // Adds a helper function, and returns a call of it. The body gets a symbol for each argument, where an
  // address is an array of the length that goes with it, and returns the result.
  using HelperBody = std::function<Node(const std::vector<Symbol>&)>;
  Node helper(const std::vector<std::pair<Node, std::size_t>>& arguments, const HelperBody& body);
  bool is_in_helper() const { return is_in_helper_; }

  std::vector<Symbol>& symbols() { return symbols_; }

  Program finish();

 private:
  std::string fresh(const std::string& hint);
  Array buffer(const std::string& hint, Type type, std::size_t length, Fill fill, bool is_read_only);
  Node index_variable(const std::string& hint, const Node& value);

  Random random_;
  const Abilities& abilities_;
  Program program_;
  Node preamble_;
  std::vector<Node> blocks_;  // those under way, the innermost last
  std::vector<Symbol> symbols_;
  std::map<std::string, int> uses_;
  Scalar index_type_;
  bool uses_restrict_;
  bool is_in_helper_ = false;
};

}  // namespace clproof::kernels
