#pragma once

#include <vector>

#include "families/expressions.hpp"

namespace clproof::kernels {

// How often each kind of statement is drawn, beside ten parts of assignments.
struct Mix {
  int branches = 0;
  int loops = 0;
  int aggregates = 0;  // arrays, structs, pointers and helper functions
  int stores = 0;      // to the work-item's own part of a buffer
  int returns = 0;
  std::function<void()> special;  // a family's own kind of statement
  int specials = 0;
};

// Draws statements that change only what belongs to the work-item, and that always end.
class Statements {
 public:
  Statements(Expressions& expressions, Mix mix);

  void draw(std::size_t count, int depth);

  // A loop of a drawn form. With `is_uniform`, all work-items of a group take the same turns.
  void loop(bool is_uniform, const Author::BodyOf& body);

  // From 0 to below `bound`, and the same in all work-items of a group.
  Node uniform_below(std::size_t bound);

  // Publishes all that can have changed.
  void publish_all();

 private:
  void one(int depth);
  const Symbol* writable();
  void assignment();
  void declaration();
  void branch(int depth);
  void cases(int depth);
  void jump();
  void aggregate(int depth);
  void helper_call(int depth);
  void store();
  Node bound(Type type, std::size_t most, bool is_uniform);
  Author::Header header(bool is_uniform);

  Expressions& expressions_;
  Author& author_;
  Mix mix_;
  int loops_ = 0;  // those around the statement that a jump may leave
  int helpers_ = 0;
  std::vector<Node> uniform_counters_;
  std::optional<Array> slots_;
};

}  // namespace clproof::kernels
