#include "interpreter/memory.hpp"

namespace clproof::kernels {
namespace {

// Nothing orders two groups, and only a barrier orders two work-items.
void require_order(const Toucher& earlier, const Toucher& now) {
  require(earlier.group == Toucher::kNobody ||
              (earlier.group == now.group && (earlier.barriers != now.barriers || earlier.item == now.item)),
          "a data race");
}

// Those that a barrier has put in the past need not be kept.
void join(Toucher& all, const Toucher& added) {
  if (all.group != Toucher::kNobody && all.group != added.group) {
    all.group = Toucher::kSeveral;
  } else if (all.group != Toucher::kNobody && all.barriers == added.barriers && all.item != added.item) {
    all.item = Toucher::kSeveral;
  } else {
    all = added;
  }
}

}  // namespace

Memory::Memory(Space space, std::size_t lanes, std::size_t items)
    : space_(space),
      size_(lanes),
      is_per_item_(space == Space::kPrivate),
      lanes_(is_per_item_ ? lanes * items : lanes),
      history_(is_per_item_ ? 0 : lanes) {}

Memory::Memory(const Parameter& parameter)
    : space_(parameter.space),
      size_(parameter.lanes.size()),
      is_read_only_(parameter.is_read_only),
      lanes_(parameter.lanes),
      history_(size_) {}

const Lane& Memory::read(std::size_t at, const Toucher& who) {
  if (is_per_item_) return lanes_[who.item * size_ + at];
  History& history = history_[at];
  require(space_ != Space::kLocal || was_written(at), "a read of undefined local memory");
  require_order(history.writer, who);
  require_order(history.updaters, who);
  join(history.readers, who);
  return lanes_[at];
}

void Memory::write(std::size_t at, const Toucher& who, const Lane& value) {
  if (is_per_item_) {
    lanes_[who.item * size_ + at] = value;
    return;
  }
  require(!is_read_only_, "a write to a read-only parameter");
  History& history = history_[at];
  for (const Toucher& earlier : {history.writer, history.readers, history.updaters})
    require_order(earlier, who);
  history.writer = who;
  lanes_[at] = value;
}

Lane& Memory::update(std::size_t at, const Toucher& who, std::string_view operation) {
  require(!is_per_item_ && !is_read_only_, "an atomic on memory that takes none");
  History& history = history_[at];
  require(space_ != Space::kLocal || was_written(at), "an update of undefined local memory");
  require_order(history.writer, who);
  require_order(history.readers, who);
  if (operation != history.operation) require_order(history.updaters, who);
  // A work-item's two kinds of update are in order, but another's could come between them.
  const bool is_mixed = operation != history.operation && history.updaters.group != Toucher::kNobody &&
                        (space_ != Space::kLocal || history.updaters.barriers == who.barriers);
  if (is_mixed) history.writer = who;
  history.operation = operation;
  join(history.updaters, who);
  return lanes_[at];
}

bool Memory::was_written(std::size_t at) const {
  return history_[at].writer.group != Toucher::kNobody || history_[at].updaters.group != Toucher::kNobody;
}

std::size_t Memory::lanes_reached() const {
  std::size_t reached = size_;
  while (reached > 0 && !was_written(reached - 1) && history_[reached - 1].readers.group == Toucher::kNobody)
    --reached;
  return reached;
}

}  // namespace clproof::kernels
