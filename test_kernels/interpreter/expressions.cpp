#include <numeric>

#include "interpreter/group.hpp"
#include "numbers/operations.hpp"
#include "tree/teamwork.hpp"

namespace clproof::kernels {
namespace {

std::size_t digit_value(char digit) {
  return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

std::size_t coordinate(std::size_t number, const Extent& extent, std::size_t dimension) {
  for (std::size_t lower = 0; lower < dimension; ++lower) number /= extent.at(lower);
  return number % extent.at(dimension);
}

// What an exclusive scan gives the first work-item.
Lane neutral(std::string_view operation, Type type) {
  return integer_lane(operation == "min" ? type.most() : operation == "max" ? type.least() : 0);
}

}  // namespace

Values Group::evaluate(const Node& node) try {
  Values values = compute(node);
  if (node.id == watch_.id && node.id != 0) watch(node, values);
  return values;
} catch (Undefined& error) {
  if (error.node == 0) error.node = node.id;
  throw;
}

template <class LaneOf>
Values Group::each_lane(Type type, LaneOf lane_of) {
  Values values{type.width, std::vector<Lane>(size_ * type.width)};
  work_ += active_.size() * type.width;
  for (const std::size_t item : active_) {
    for (std::size_t lane = 0; lane < type.width; ++lane) values.at(item, lane) = lane_of(item, lane);
  }
  return values;
}

Values Group::compute(const Node& node) {
  const auto of_operand = [&](auto change) {
    const Values operand = evaluate(node.children[0]);
    return each_lane(node.type,
                     [&](std::size_t item, std::size_t lane) { return change(operand, item, lane); });
  };
  switch (node.kind) {
    case Kind::kLiteral: {
      // Under loose rules, not every number is certain.
      std::vector<Lane> lanes = node.lanes;
      for (Lane& lane : lanes) lane = convert_lane(lane, node.type, node.type, "", program_.rules);
      return each_lane(node.type, [&](std::size_t, std::size_t lane) { return lanes[lane % lanes.size()]; });
    }
    case Kind::kAccess:
      return read(places_of(node));
    case Kind::kCall:
      return call(node);
    case Kind::kConvert:
      return of_operand([&](const Values& operand, std::size_t item, std::size_t lane) {
        return convert_lane(operand.at(item, lane), node.children[0].type, node.type, node.name,
                            program_.rules);
      });
    case Kind::kReinterpret:
      return of_operand([&](const Values& operand, std::size_t item, std::size_t lane) {
        return reinterpret_lane(operand.at(item, lane), node.children[0].type, node.type, program_.rules);
      });
    case Kind::kSwizzle:
      return of_operand([&](const Values& operand, std::size_t item, std::size_t lane) {
        return operand.at(item, digit_value(node.name[lane]));
      });
    case Kind::kVector:
      return concatenate(node);
    case Kind::kChoice:
      return choose(node);
    case Kind::kAcross:
      return across(node);
    case Kind::kQuery:
      return each_lane(node.type, [&](std::size_t item, std::size_t) {
        return integer_lane(answer(node.name, node.length, item));
      });
    case Kind::kCollective:
      return collective(node);
    case Kind::kInvoke:
      return invoke(node);
    default:
      throw std::logic_error("a node that has no value");
  }
}

// Both sides of && and || are evaluated, which only refuses more programs.
Values Group::call(const Node& node) {
  const Type first = node.children[0].type;
  const Operation& operation = operation_named(node.name, first);
  std::vector<Values> operands;
  operands.reserve(node.children.size());
  for (const Node& child : node.children) operands.push_back(evaluate(child));
  return each_lane(node.type, [&](std::size_t item, std::size_t lane) {
    std::array<Lane, 3> lanes;
    for (std::size_t k = 0; k < operands.size(); ++k) lanes.at(k) = operands[k].at(item, lane);
    return apply(operation, first, lanes, program_.rules);
  });
}

Values Group::concatenate(const Node& node) {
  std::vector<Values> pieces;
  std::vector<std::pair<std::size_t, std::size_t>> sources;
  for (const Node& child : node.children) {
    for (std::size_t lane = 0; lane < child.type.width; ++lane) sources.emplace_back(pieces.size(), lane);
    pieces.push_back(evaluate(child));
  }
  return each_lane(node.type, [&](std::size_t item, std::size_t lane) {
    const auto [piece, its_lane] = sources[lane % sources.size()];
    return pieces[piece].at(item, its_lane);
  });
}

Values Group::choose(const Node& node) {
  const Node& condition = node.children[0];
  if (condition.type.width > 1) {
    const std::array operands{evaluate(condition), evaluate(node.children[1]), evaluate(node.children[2])};
    return each_lane(node.type, [&](std::size_t item, std::size_t lane) {
      return operands.at(operands[0].at(item, lane).integer(condition.type) < 0 ? 1 : 2).at(item, lane);
    });
  }
  const Items others = keep_if(condition);
  Values values = evaluate(node.children[1]);
  const Items chosen = std::exchange(active_, others);
  const Values otherwise = evaluate(node.children[2]);
  for (const std::size_t item : others) std::copy_n(&otherwise.at(item), values.width, &values.at(item));
  add_active(chosen);
  return values;
}

Values Group::across(const Node& node) {
  const Type type = node.children[0].type;
  const Values operand = evaluate(node.children[0]);
  if (node.name == "shuffle") {
    const Values mask = evaluate(node.children[1]);
    return each_lane(node.type, [&](std::size_t item, std::size_t lane) {
      return operand.at(item, mask.at(item, lane).bits % type.width);
    });
  }
  return each_lane(node.type, [&](std::size_t item, std::size_t) {
    const auto is_set = [&](const Lane& lane) { return lane.integer(type) < 0; };
    const std::span lanes(&operand.at(item), type.width);
    return integer_lane(node.name == "any" ? std::ranges::any_of(lanes, is_set)
                                           : std::ranges::all_of(lanes, is_set));
  });
}

Values Group::collective(const Node& node) {
  require_all_or_none();
  const Collective& row = collective_named(node.name);
  const Operation& operation = operation_named(row.combines, node.type);
  const Values operand = evaluate(node.children[0]);
  // Element k combines the first k work-items.
  std::vector<Lane> scan{neutral(row.combines, node.type)};
  for (const std::size_t item : active_)
    scan.push_back(apply(operation, node.type, {scan.back(), operand.at(item)}, program_.rules));
  return each_lane(node.type, [&](std::size_t item, std::size_t) {
    const std::array by_reach{scan.back(), scan[item + 1], scan[item], operand.at(0), operand.at(item)};
    return by_reach.at(static_cast<std::size_t>(row.reach));
  });
}

Integer Group::answer(const std::string& function, std::size_t dimension, std::size_t item) const {
  const Launch& launch = program_.launch;
  const std::size_t size = launch.group.at(dimension);
  if (function == "get_local_id") return coordinate(item, launch.group, dimension);
  if (function == "get_global_id")
    return coordinate(number_, launch.groups, dimension) * size + coordinate(item, launch.group, dimension);
  if (function == "get_group_id") return coordinate(number_, launch.groups, dimension);
  if (function == "get_local_size") return size;
  return launch.groups.at(dimension) * (function == "get_global_size" ? size : 1);
}

void Group::watch(const Node& node, const Values& values) {
  watch_.is_seen.resize(program_.launch.items());
  watch_.lanes.resize(program_.launch.items() * node.type.width);
  for (const std::size_t item : active_) {
    Integer index = 0;
    for (std::size_t dimension = 3; dimension-- > 0;)
      index = index * answer("get_global_size", dimension, item) + answer("get_global_id", dimension, item);
    const auto at = static_cast<std::size_t>(index);
    if (!watch_.is_seen[at])
      std::copy_n(&values.at(item), node.type.width, &watch_.lanes[at * node.type.width]);
    watch_.is_seen[at] = true;
  }
}

Group::Places Group::places_of(const Node& node) {
  if (node.kind == Kind::kSwizzle) {
    Places places = places_of(node.children[0]);
    std::vector<std::size_t> lanes;
    for (const char digit : node.name) lanes.push_back(places.lanes[digit_value(digit)]);
    places.lanes = lanes;
    return places;
  }
  const Values index = node.children.empty() ? Values() : evaluate(node.children[0]);
  const Binding& binding = look_up(node.name);
  std::size_t first_lane = 0;
  for (std::size_t k = 0; !node.member.empty() && program_.members.at(k).name != node.member; ++k)
    first_lane += program_.members[k].type.width;

  Places places{binding.memory.get(), std::vector<std::size_t>(size_),
                std::vector<std::size_t>(lanes_of(node.type))};
  std::iota(places.lanes.begin(), places.lanes.end(), first_lane);
  const std::size_t stride = lanes_of(binding.element);
  for (const std::size_t item : active_) {
    const Integer element = node.children.empty() ? 0 : index.at(item).integer(node.children[0].type);
    const Integer first = element * stride + (binding.offsets.empty() ? 0 : binding.offsets[item]);
    require(first >= 0 && first + places.lanes.back() < Integer{places.memory->size()},
            "an index out of bounds");
    places.firsts[item] = static_cast<std::size_t>(first);
  }
  return places;
}

Values Group::read(const Places& places) {
  return each_lane({kInt, places.lanes.size()}, [&](std::size_t item, std::size_t lane) {
    return places.memory->read(places.firsts[item] + places.lanes[lane], toucher(*places.memory, item));
  });
}

Binding Group::bind(const std::string& name, const Node& address) {
  Places places = places_of(address);
  return {name, look_up(address.name).memory, address.type, std::move(places.firsts)};
}

}  // namespace clproof::kernels
