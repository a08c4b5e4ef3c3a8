#include <numeric>

#include "interpreter/group.hpp"
#include "numbers/operations.hpp"
#include "tree/teamwork.hpp"

namespace clproof::kernels {
namespace {

// In lanes computed by one group. It ends endless loops, and keeps kernels far from any timeout.
constexpr std::size_t kMostWork = 20'000'000;
constexpr std::size_t kWorkOfAStatement = 64;

void add_to(Items& items, const Items& added) {
  const auto middle = items.insert(items.end(), added.begin(), added.end());
  std::inplace_merge(items.begin(), middle, items.end());
}

}  // namespace

Group::Group(const Program& program, std::vector<Binding> parameters, std::size_t number, Watch& watch)
    : program_(program),
      number_(number),
      size_(program.launch.group_size()),
      watch_(watch),
      names_(std::move(parameters)),
      active_(size_) {
  std::iota(active_.begin(), active_.end(), 0);
}

void Group::execute(const Node& node) try {
  work_ += kWorkOfAStatement;
  require(work_ <= kMostWork, "too long a run");
  dispatch(node);
} catch (Undefined& error) {
  if (error.node == 0) error.node = node.id;
  throw;
}

void Group::dispatch(const Node& node) {
  switch (node.kind) {
    case Kind::kDeclare: {
      const Values value = node.children.empty() ? Values() : evaluate(node.children[0]);
      return declare(node, node.children.empty() ? nullptr : &value);
    }
    case Kind::kPointer:
      return names_.push_back(bind(node.name, node.children[0]));
    case Kind::kAssign:
      return assign(node);
    case Kind::kIf:
      return branch(node);
    case Kind::kLoop:
      return loop(node);
    case Kind::kSwitch:
      return select_case(node);
    case Kind::kJump:
      return jump(node);
    case Kind::kBarrier:
      return barrier(node);
    case Kind::kAtomic:
      return update(node);
    default: {
      const std::size_t visible = names_.size();
      for (const Node& child : node.children) execute(child);
      names_.resize(visible);
    }
  }
}

void Group::declare(const Node& node, const Values* value) {
  const std::size_t lanes = lanes_of(node.type);
  auto memory = std::make_shared<Memory>(node.space, lanes * std::max<std::size_t>(node.length, 1), size_);
  for (const std::size_t item : value == nullptr ? Items() : active_) {
    for (std::size_t lane = 0; lane < lanes; ++lane)
      memory->write(lane, toucher(*memory, item), value->at(item, lane));
  }
  names_.push_back({node.name, std::move(memory), node.type});
}

void Group::assign(const Node& node) {
  const Type type = node.children[0].type;
  Values value = evaluate(node.children[1]);
  const Places places = places_of(node.children[0]);
  const Operation* operation = node.name.empty() ? nullptr : &operation_named(node.name, type);
  const Values old = operation == nullptr ? Values() : read(places);
  for (const std::size_t item : active_) {
    for (std::size_t lane = 0; lane < value.width; ++lane) {
      Lane& result = value.at(item, lane);
      if (operation != nullptr)
        result = apply(*operation, type, {old.at(item, lane), result}, program_.rules);
      places.memory->write(places.firsts[item] + places.lanes[lane], toucher(*places.memory, item), result);
    }
  }
}

void Group::branch(const Node& node) {
  const Items others = keep_if(node.children[0]);
  execute(node.children[1]);
  const Items through_first = std::exchange(active_, others);
  execute(node.children[2]);
  add_active(through_first);
}

void Group::loop(const Node& node) {
  const std::size_t visible = names_.size();
  Items done;
  Items continued;
  const Exits outer = std::exchange(exits_, {&done, &continued, exits_.returned, exits_.result});
  execute(node.children[0]);
  if (node.name == "for") done = keep_if(node.children[1]);
  do {
    execute(node.children[3]);
    add_active(std::exchange(continued, {}));
    execute(node.children[2]);
    add_to(done, keep_if(node.children[1]));
  } while (!active_.empty());
  active_ = done;
  exits_ = outer;
  names_.resize(visible);
}

void Group::select_case(const Node& node) {
  const Values value = evaluate(node.children[0]);
  const std::size_t cases = node.children.size() - 2;
  std::vector<Items> entering(cases + 1);
  for (const std::size_t item : std::exchange(active_, {})) {
    const Integer label = value.at(item).integer(node.children[0].type);
    entering[label >= 0 && label < Integer{cases} ? static_cast<std::size_t>(label) : cases].push_back(item);
  }
  Items done;
  Items* const outer = std::exchange(exits_.broken, &done);
  for (std::size_t k = 0; k <= cases; ++k) {
    add_active(entering[k]);
    execute(node.children[k + 1]);
  }
  exits_.broken = outer;
  add_active(done);
}

void Group::jump(const Node& node) {
  if (!node.children.empty()) {
    const Values value = evaluate(node.children[0]);
    for (const std::size_t item : active_)
      std::copy_n(&value.at(item), value.width, &exits_.result->at(item));
  }
  const bool is_return = node.name == "return";
  Items* const left = is_return ? exits_.returned : node.name == "break" ? exits_.broken : exits_.continued;
  require(is_return || left != nullptr, "a jump outside a loop");
  if (left != nullptr) add_to(*left, active_);
  active_.clear();
}

void Group::barrier(const Node& node) {
  require_all_or_none();
  if (active_.empty()) return;
  local_barriers_ += node.name.find(kLocalFence) != std::string::npos ? 1 : 0;
  global_barriers_ += node.name.find(kGlobalFence) != std::string::npos ? 1 : 0;
}

void Group::update(const Node& node) {
  const Atomic& row = atomic_named(node.name);
  const Type type = node.children[0].type;
  const Operation& operation = operation_named(row.combines, type);
  const Places places = places_of(node.children[0]);
  const Values value = evaluate(node.children[1]);
  if (row.is_collective()) require_all_or_none();
  for (const std::size_t item : active_) {
    require(!row.is_collective() || places.firsts[item] == places.firsts[0],
            "a collective update of several places");
    Lane& lane = places.memory->update(places.firsts[item], toucher(*places.memory, item), row.combines);
    lane = apply(operation, type, {lane, row.counts ? integer_lane(1) : value.at(item)}, program_.rules);
  }
}

Values Group::invoke(const Node& node) {
  const auto function = std::ranges::find(program_.functions.children, node.name, &Node::name);
  require(function != program_.functions.children.end(), "a call of an undeclared function");
  const Node& body = function->children.back();
  require(!body.children.empty() && body.children.back().name == "return", "a function without a result");

  std::vector<Binding> arguments;
  for (std::size_t k = 0; k < node.children.size(); ++k) {
    const Node& parameter = function->children.at(k);
    if (parameter.kind == Kind::kPointer) {
      arguments.push_back(bind(parameter.name, node.children[k]));
    } else {
      const Values value = evaluate(node.children[k]);
      declare(parameter, &value);
      arguments.push_back(std::move(names_.back()));
      names_.pop_back();
    }
  }
  const std::size_t callers = std::exchange(first_visible_, names_.size());
  names_.insert(names_.end(), arguments.begin(), arguments.end());
  Values result{lanes_of(node.type), std::vector<Lane>(size_ * lanes_of(node.type))};
  Items returned;
  const Exits outer = std::exchange(exits_, {nullptr, nullptr, &returned, &result});
  execute(body);
  active_ = returned;
  exits_ = outer;
  names_.resize(std::exchange(first_visible_, callers));
  return result;
}

Items Group::keep_if(const Node& condition) {
  const Values value = evaluate(condition);
  Items others;
  for (const std::size_t item : std::exchange(active_, {}))
    (value.at(item).integer(condition.type) != 0 ? active_ : others).push_back(item);
  return others;
}

void Group::add_active(const Items& items) {
  add_to(active_, items);
}

void Group::require_all_or_none() const {
  require(active_.empty() || active_.size() == size_, "a barrier that only some work-items reach");
}

const Binding& Group::look_up(const std::string& name) const {
  for (std::size_t k = names_.size(); k-- > first_visible_;) {
    if (names_[k].name == name) return names_[k];
  }
  throw Undefined("the undeclared name " + name);
}

std::size_t Group::lanes_of(Type type) const {
  if (type.scalar != kStruct) return type.width;
  std::size_t lanes = 0;
  for (const Member& member : program_.members) lanes += member.type.width;
  return lanes;
}

Toucher Group::toucher(const Memory& memory, std::size_t item) const {
  return {static_cast<int>(number_), static_cast<int>(item),
          memory.space() == Space::kLocal ? local_barriers_ : global_barriers_};
}

}  // namespace clproof::kernels
