#include "tree/teamwork.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace clproof::kernels {
namespace {

using enum Feature;
using enum Reach;

// clang-format off
constexpr auto kCollectives = std::to_array<Collective>({
    {"work_group_reduce_add", "work_group_reduce_add({0})", kWorkGroups, kAll},
    {"work_group_reduce_min", "work_group_reduce_min({0})", kWorkGroups, kAll, "min"},
    {"work_group_reduce_max", "work_group_reduce_max({0})", kWorkGroups, kAll, "max"},
    {"work_group_scan_inclusive_add", "work_group_scan_inclusive_add({0})", kWorkGroups, kUpToItself},
    {"work_group_scan_inclusive_min", "work_group_scan_inclusive_min({0})", kWorkGroups, kUpToItself, "min"},
    {"work_group_scan_exclusive_add", "work_group_scan_exclusive_add({0})", kWorkGroups, kBeforeItself},
    {"work_group_scan_exclusive_max", "work_group_scan_exclusive_max({0})", kWorkGroups, kBeforeItself, "max"},
    {"work_group_broadcast", "work_group_broadcast({0}, 0, 0, 0)", kWorkGroups, kFirst},
    {"sub_group_scan", "(sub_group_scan_inclusive_add({0}) - sub_group_scan_exclusive_add({0}))", kSubGroups, kItself},
    {"sub_group_reduce_max", "min({0}, sub_group_reduce_max({0}))", kSubGroups, kItself},
    {"sub_group_size", "({0} + sub_group_reduce_add(1u) - get_sub_group_size())", kSubGroups, kItself},
    {"sub_group_broadcast", "({0} - sub_group_broadcast({0}, 0) + sub_group_reduce_add(get_sub_group_local_id() == 0 ? {0} : 0))", kSubGroups, kItself},
    {"sub_group_shuffle", "sub_group_shuffle(sub_group_shuffle({0}, get_sub_group_size() - 1 - get_sub_group_local_id()), get_sub_group_size() - 1 - get_sub_group_local_id())", kSubGroupShuffles, kItself},
});

constexpr auto kAtomics = std::to_array<Atomic>({
    {"atomic_add", "atomic_add({0}, {1});", "+"},
    {"atomic_sub", "atomic_sub({0}, {1});", "-"},
    {"atomic_inc", "atomic_inc({0});", "+", kNone, true},
    {"atomic_dec", "atomic_dec({0});", "-", kNone, true},
    {"atomic_min", "atomic_min({0}, {1});", "min"},
    {"atomic_max", "atomic_max({0}, {1});", "max"},
    {"atomic_and", "atomic_and({0}, {1});", "&"},
    {"atomic_or", "atomic_or({0}, {1});", "|"},
    {"atomic_xor", "atomic_xor({0}, {1});", "^"},
    {"atomic_cmpxchg", "for ({2} old = 0, seen; (seen = atomic_cmpxchg({0}, old, old + {1})) != old;) old = seen;", "+"},
    {"atom_add", "atom_add({0}, {1});", "+", kLongAtomics},
    {"atom_inc", "atom_inc({0});", "+", kLongAtomics, true},
    {"atom_min", "atom_min({0}, {1});", "min", kLongExtendedAtomics},
    {"atom_xor", "atom_xor({0}, {1});", "^", kLongExtendedAtomics},
    {"atomic_fetch_add", "atomic_fetch_add_explicit(({3} atomic_{2}*){0}, {1}, memory_order_relaxed, memory_scope_work_group);", "+", kC11Atomics},
    {"atomic_fetch_max", "atomic_fetch_max_explicit(({3} atomic_{2}*){0}, {1}, memory_order_relaxed, memory_scope_work_group);", "max", kC11Atomics},
    {"sub_group_reduce_add", "{{ {2} part = sub_group_reduce_add({1}); if (get_sub_group_local_id() == 0) atomic_add({0}, part); }}", "+", kSubGroups},
    {"sub_group_reduce_min", "atomic_min({0}, sub_group_reduce_min({1}));", "min", kSubGroups},
    {"sub_group_scan_inclusive_add", "{{ {2} part = sub_group_scan_inclusive_add({1}); if (get_sub_group_local_id() + 1 == get_sub_group_size()) atomic_add({0}, part); }}", "+", kSubGroups},
});
// clang-format on

template <class Row, std::size_t Count>
const Row& named(const std::array<Row, Count>& table, std::string_view name) {
  const auto* found = std::ranges::find(table, name, &Row::name);
  if (found == table.end()) throw std::logic_error("no function is named " + std::string(name));
  return *found;
}

}  // namespace

std::span<const Collective> collectives() {
  return kCollectives;
}

std::span<const Atomic> atomics() {
  return kAtomics;
}

const Collective& collective_named(std::string_view name) {
  return named(kCollectives, name);
}

const Atomic& atomic_named(std::string_view name) {
  return named(kAtomics, name);
}

}  // namespace clproof::kernels
