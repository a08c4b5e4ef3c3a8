#pragma once

#include <cstddef>
#include <deque>
#include <list>
#include <span>

#include "clproof/ocl/handle.hpp"

namespace clproof::fft {

// Where an execution is enqueued.
struct ExecutionStart {
  cl_command_queue queue;
  bool is_in_order;
  std::span<const cl_event> wait_for;
};

// Buffers that the executions of a plan take turns with.
//
// An execution that waits for a busy buffer could deadlock: its holder may wait for an event that the program
// completes only after this execution. So an execution queues for a buffer only if it waits anyway for all
// that holds the buffer's earlier executions back. Any other execution gets a new buffer.
class BufferPool {
 public:
  struct Loan {
    cl_mem buffer;
    ocl::Event after;  // if not null, the execution must wait for it too
  };

  Loan lend(cl_context context, std::size_t bytes, const ExecutionStart& execution);

  // Takes each command of the execution that has the latest loan. On an in-order queue, `done` may be null:
  // an event costs about as much as a launch, and later executions on that queue need none.
  void note_command(cl_command_queue queue, const ocl::Event& done);

  std::size_t size() const { return entries_.size(); }

 private:
  // An event from outside that the commands from number `since` on wait for.
  struct Blocker {
    ocl::Event event;
    std::size_t since;
  };

  struct Entry {
    ocl::Buffer buffer;
    std::size_t bytes = 0;
    ocl::Queue queue;                 // of the commands
    bool has_unmarked = false;        // whether commands without events follow those below
    std::deque<ocl::Event> commands;  // each starts after the one before has ended
    std::size_t forgotten = 0;        // the number of the first in `commands`
    std::deque<Blocker> blockers;

    cl_int status() const;
    void mark();
    bool precedes(const ExecutionStart& execution) const;
    bool is_unmarked_in_queue(const ExecutionStart& execution) const;
    bool can_be_awaited(const ExecutionStart& execution) const;
    void forget_the_past(const ExecutionStart& execution);
    void add_blockers(const ExecutionStart& execution);
  };

  std::list<Entry> entries_;  // the one that was lent last comes last
};

}  // namespace clproof::fft
