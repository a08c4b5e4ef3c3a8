#pragma once

#include <cstddef>
#include <deque>
#include <list>
#include <span>

#include "clproof/ocl/handle.hpp"

namespace clproof::fft {

// Where a run is enqueued.
struct RunStart {
  cl_command_queue queue;
  bool is_in_order;
  std::span<const cl_event> wait_for;
};

// Buffers that the runs of a plan take turns with.
//
// A run that waits for a busy buffer could deadlock: its holder may wait for an event that the program
// completes only after this run. So a run queues for a buffer only if it waits anyway for all that holds the
// buffer's earlier runs back. Any other run gets a new buffer.
class BufferPool {
 public:
  struct Loan {
    cl_mem buffer;
    ocl::Event after;  // if not null, the run must wait for it too
  };

  Loan lend(cl_context context, std::size_t bytes, const RunStart& run);

  // Takes each command of the run that has the latest loan.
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
    cl_command_queue queue = nullptr;  // of the commands, whose events keep it alive
    std::deque<ocl::Event> commands;   // each starts after the one before has ended
    std::size_t forgotten = 0;         // the number of the first in `commands`
    std::deque<Blocker> blockers;

    cl_int status() const;
    bool precedes(const RunStart& run) const;
    bool can_be_awaited(const RunStart& run) const;
    void forget_the_past(const RunStart& run);
    void add_blockers(const RunStart& run);
  };

  std::list<Entry> entries_;  // the one that was lent last comes last
};

}  // namespace clproof::fft
