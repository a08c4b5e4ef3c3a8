#include "runtime/buffer_pool.hpp"

#include <algorithm>
#include <utility>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/query.hpp"

namespace clproof::fft {
namespace {

// The pool lets go of any more, and OpenCL frees those when their commands have ended.
constexpr std::ptrdiff_t kMostBuffersPerQueue = 4;

cl_int status_of(const ocl::Event& event) {
  return ocl::query<cl_int>("clGetEventInfo", clGetEventInfo, event.get(),
                            cl_event_info{CL_EVENT_COMMAND_EXECUTION_STATUS});
}

bool is_complete(const ocl::Event& event) {
  return status_of(event) == CL_COMPLETE;
}

bool waits_for(const ExecutionStart& execution, const ocl::Event& event) {
  return std::ranges::count(execution.wait_for, event.get()) != 0;
}

}  // namespace

cl_int BufferPool::Entry::status() const {
  if (has_unmarked) return CL_QUEUED;
  return commands.empty() ? CL_COMPLETE : status_of(commands.back());
}

// No flush: some drivers run the queue in it, and would wait here for the events that hold it back.
void BufferPool::Entry::mark() {
  if (!has_unmarked) return;
  cl_event marker = nullptr;
  ocl::check(clEnqueueMarkerWithWaitList(queue.get(), 0, nullptr, &marker), "clEnqueueMarkerWithWaitList");
  commands.push_back(ocl::Event::adopt(marker));
  has_unmarked = false;
}

bool BufferPool::Entry::is_unmarked_in_queue(const ExecutionStart& execution) const {
  return has_unmarked && queue.get() == execution.queue;
}

bool BufferPool::Entry::precedes(const ExecutionStart& execution) const {
  if (has_unmarked) return false;
  const cl_int now = status();
  // A command may fail while those before it are still under way.
  if (now <= CL_COMPLETE) return now == CL_COMPLETE;
  return waits_for(execution, commands.back()) || (queue.get() == execution.queue && execution.is_in_order);
}

// Another queue may be held back by commands that the pool never sees. A barrier in this one holds the
// execution too.
bool BufferPool::Entry::can_be_awaited(const ExecutionStart& execution) const {
  if (queue.get() != execution.queue || status() <= CL_COMPLETE) return false;
  std::size_t awaited = commands.size();
  while (awaited > 0 && !waits_for(execution, commands[awaited - 1])) --awaited;
  return std::ranges::all_of(blockers, [&](const Blocker& blocker) {
    return (awaited > 0 && blocker.since < forgotten + awaited) || waits_for(execution, blocker.event) ||
           is_complete(blocker.event);
  });
}

// The last command stays, in case the execution fails before it has one of its own.
void BufferPool::Entry::forget_the_past(const ExecutionStart& execution) {
  const bool needs_past = queue.get() == execution.queue && !execution.is_in_order;
  while (commands.size() > 1 && (!needs_past || is_complete(commands.front()))) {
    commands.pop_front();
    ++forgotten;
  }
  while (!blockers.empty() && (!needs_past || is_complete(blockers.front().event))) blockers.pop_front();
}

void BufferPool::Entry::add_blockers(const ExecutionStart& execution) {
  for (cl_event event : execution.wait_for) {
    const bool is_own =
        queue.get() == execution.queue && std::ranges::count(commands, event, &ocl::Event::get) != 0;
    const auto is_same = [&](const Blocker& blocker) { return blocker.event.get() == event; };
    if (!is_own && std::ranges::none_of(blockers, is_same))
      blockers.push_back({ocl::Event::retain(event), forgotten + commands.size()});
  }
}

BufferPool::Loan BufferPool::lend(cl_context context, std::size_t bytes, const ExecutionStart& execution) {
  const auto first_that = [&](auto test) {
    return std::ranges::find_if(
        entries_, [&](const Entry& entry) { return entry.bytes >= bytes && (entry.*test)(execution); });
  };
  ocl::Event after;
  // A buffer without events comes first, since no other queue can use it, and so the others can be freed.
  auto found = first_that(&Entry::is_unmarked_in_queue);
  if (found == entries_.end()) found = first_that(&Entry::precedes);
  if (found == entries_.end()) {
    // From now on the pool can tell when the other queues are done with theirs.
    for (Entry& entry : entries_) entry.mark();
    found = first_that(&Entry::can_be_awaited);
    if (found != entries_.end()) after = found->commands.back();
  }
  if (found == entries_.end()) found = entries_.insert(found, {ocl::create_buffer(context, bytes), bytes});
  entries_.splice(entries_.end(), entries_, found);
  Entry& chosen = *found;
  chosen.forget_the_past(execution);
  chosen.add_blockers(execution);

  entries_.remove_if([&](const Entry& entry) { return &entry != &chosen && entry.status() <= CL_COMPLETE; });
  const auto is_rival = [&](const Entry& entry) {
    return &entry != &chosen && entry.queue.get() == execution.queue;
  };
  if (std::ranges::count_if(entries_, is_rival) >= kMostBuffersPerQueue)
    entries_.erase(std::ranges::find_if(entries_, is_rival));
  return {chosen.buffer.get(), after};
}

void BufferPool::note_command(cl_command_queue queue, const ocl::Event& done) {
  Entry& entry = entries_.back();
  if (entry.queue.get() != queue) {
    entry.queue = ocl::Queue::retain(queue);
    entry.forgotten += entry.commands.size();
    entry.commands.clear();
  }
  entry.has_unmarked = !done;
  if (done) entry.commands.push_back(done);
}

}  // namespace clproof::fft
