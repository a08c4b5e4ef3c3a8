#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/memory.hpp"

namespace clproof::kernels {

// An expression's value in each work-item of a group.
struct Values {
  std::size_t width = 1;
  std::vector<Lane> lanes;

  Lane& at(std::size_t item, std::size_t lane = 0) { return lanes[item * width + lane]; }
  const Lane& at(std::size_t item, std::size_t lane = 0) const { return lanes[item * width + lane]; }
};

// The work-items that take part, in ascending order.
using Items = std::vector<std::size_t>;

// What a name stands for.
struct Binding {
  std::string name;
  std::shared_ptr<Memory> memory;
  Type element;
  std::vector<std::size_t> offsets;  // of a pointer, in lanes, for each work-item
};

struct Watch {
  unsigned id = 0;
  std::vector<Lane> lanes;
  std::vector<bool> is_seen;
};

// Executes one work-group. All of its work-items go through each statement together, and branches only change
// which of them take part. Without a race, that order gives what any other does, and a barrier is right if
// all take part or none. Code that nobody reaches is still walked once, so that its names are looked up.
class Group {
 public:
  Group(const Program& program, std::vector<Binding> parameters, std::size_t number, Watch& watch);

  void run() { execute(program_.body); }

 private:
  // The lanes of an access, for each work-item.
  struct Places {
    Memory* memory = nullptr;
    std::vector<std::size_t> firsts;
    std::vector<std::size_t> lanes;
  };

  // The work-items that have left the innermost loop, switch or function.
  struct Exits {
    Items* broken = nullptr;
    Items* continued = nullptr;
    Items* returned = nullptr;
    Values* result = nullptr;
  };

  // expressions.cpp
  Values evaluate(const Node& node);
  Values compute(const Node& node);
  template <class LaneOf>
  Values each_lane(Type type, LaneOf lane_of);
  Values call(const Node& node);
  Values concatenate(const Node& node);
  Values choose(const Node& node);
  Values across(const Node& node);
  Values collective(const Node& node);
  Integer answer(const std::string& function, std::size_t dimension, std::size_t item) const;
  void watch(const Node& node, const Values& values);
  Places places_of(const Node& node);
  Values read(const Places& places);
  Binding bind(const std::string& name, const Node& address);

  // statements.cpp
  void execute(const Node& node);
  void dispatch(const Node& node);
  void declare(const Node& node, const Values* value);
  void assign(const Node& node);
  void branch(const Node& node);
  void loop(const Node& node);
  void select_case(const Node& node);
  void jump(const Node& node);
  void barrier(const Node& node);
  void update(const Node& node);
  Values invoke(const Node& node);

  // Keeps those for which the condition holds, and returns the others.
  Items keep_if(const Node& condition);
  void add_active(const Items& items);
  void require_all_or_none() const;
  const Binding& look_up(const std::string& name) const;
  std::size_t lanes_of(Type type) const;
  Toucher toucher(const Memory& memory, std::size_t item) const;

  const Program& program_;
  std::size_t number_;
  std::size_t size_;
  Watch& watch_;
  std::vector<Binding> names_;
  std::size_t first_visible_ = 0;  // a helper does not see its caller's names
  Items active_;
  Exits exits_;
  int local_barriers_ = 0;
  int global_barriers_ = 0;
  std::size_t work_ = 0;
};

}  // namespace clproof::kernels
