// A suite whose cases misbehave on purpose, for the runner's tests.

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>
#include <thread>

#include "cases/case_context.hpp"
#include "cases/guarded_buffer.hpp"
#include "clproof/ocl/program.hpp"
#include "os/host.hpp"
#include "runner/protocol.hpp"
#include "runner/suite.hpp"
#include "runner/worker.hpp"
#include "text/escape.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

void pass(CaseContext& context) {
  context.findings.compared = 1;
  context.findings.measure({"x = 1", 0.5, 2, "ulp"});
}

void fail(CaseContext& context) {
  context.findings.compared = 10;
  context.findings.add_mismatch({{"x = 3", 20, 2, "ulp"}, text::format_value(0.1F), text::format_value(0.5F)},
                                4);
}

void draw(CaseContext& context) {
  pass(context);
  context.findings.subject = "drew " + std::to_string(context.random().bits32());
}

void hang(CaseContext& /*context*/) {
  while (true) pause();
}

void advance_slowly(CaseContext& context) {
  for (int step = 0; step < 40; ++step) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    context.progress(step / 40.0);
  }
  pass(context);
}

// Passes once it has all the cores.
void await_spare_threads(CaseContext& context) {
  for (int tries = 0; context.threads + context.spare_threads() < os::usable_cores(); ++tries) {
    if (tries == 6000) return fail(context);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    context.progress(0);
  }
  pass(context);
}

void shout_and_abort(CaseContext& /*context*/) {
  std::cerr << "assertion \x1b[31m<&\"\xff failed\n";
  std::abort();
}

void send_garbage(CaseContext& context) {
  if (write(kWorkerDescriptor, "}{\n", 3) == 3) hang(context);
}

void write_past_the_end(CaseContext& context) {
  const auto& device = context.device;
  const GuardedBuffer buffer(device, "output", 64);
  const auto program =
      ocl::build_program(device.context.get(), device.id, "kernel void stray(global int* p) { p[16] = 0; }");
  const auto kernel = ocl::create_kernel(program, "stray");
  ocl::set_arguments(kernel, buffer.get());
  ocl::wait(ocl::launch(device.queue.get(), kernel, {{1}}));
  pass(context);
  buffer.check_guards(context.findings);
}

void build_nonsense(CaseContext& context) {
  ocl::build_program(context.device.context.get(), context.device.id, "kernel void k() { nonsense; }");
}

// The first time, sends the supervisor the signal that --signal names.
void stop_the_supervisor_once(CaseContext& context) {
  const std::string marker = context.settings.option("--marker");
  if (context.part == 2 && !std::filesystem::exists(marker)) {
    std::ofstream(marker).flush();
    kill(getppid(), std::stoi(context.settings.option("--signal")));
    hang(context);
  }
  std::ofstream(marker + ".parts", std::ios::app) << context.part;
  pass(context);
}

// Fails on every other repeat in a process, and crashes instead with --signal.
void flake(CaseContext& context) {
  int& repeats = context.cache.get<int>(context.name, [] { return 0; });
  if (++repeats % 2 == 1) return pass(context);
  if (!context.settings.option("--signal").empty()) std::abort();
  fail(context);
}

// A sweep whose parts take a moment, and of which the seed picks a few to be wrong.
void sweep_by_chance(CaseContext& context) {
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  (context.random(std::to_string(context.part)).below(40) == 0 ? fail : pass)(context);
}

void run_out_of_memory(CaseContext& /*context*/) {
  throw std::bad_alloc();
}

// Stops these processes for 4 s, and stays silent for a moment after that.
void be_suspended(const std::vector<pid_t>& processes) {
  std::string ids;
  for (const pid_t process : processes) ids += " " + std::to_string(process);
  const std::string script = "kill -STOP" + ids + "; sleep 4; kill -CONT" + ids + "; sleep 0.3";
  if (std::system(script.c_str()) != 0) std::abort();
}

void wait_briefly_for(CaseContext& context, const std::function<void()>& work) {
  context.wait_briefly("the work", work, [] { return Attachments(); });
}

// Runs `packed` in a pack, and `alone` otherwise.
Case pack_member(const std::string& name, void (*packed)(CaseContext&), void (*alone)(CaseContext&)) {
  return {.name = name,
          .run = [=](CaseContext& context) { (context.pack.size() > 1 ? packed : alone)(context); },
          .pack = std::string(group_of(name))};
}

// Disabled cases that meet trouble which is not the driver's, until the file --marker exists.
void register_troubled_cases(Registry& registry) {
  const auto add = [&](const std::string& name, void (*trouble)(CaseContext&)) {
    const auto run = [=](CaseContext& context) {
      if (!std::filesystem::exists(context.settings.option("--marker"))) trouble(context);
      pass(context);
    };
    registry.add({.name = name, .run = run, .disabled = true});
  };
  add("host.memory", run_out_of_memory);
  add("host.memory_in_a_thread",
      [](CaseContext& context) { std::thread(run_out_of_memory, std::ref(context)).join(); });
  add("host.threads", [](CaseContext&) { throw std::system_error(EAGAIN, std::generic_category()); });
  add("host.own_bug", [](CaseContext&) { throw std::out_of_range("index 7"); });
  add("host.after_a_failure", [](CaseContext& context) {
    fail(context);
    run_out_of_memory(context);
  });
  add("signal.worker", [](CaseContext& context) { raise(std::stoi(context.settings.option("--signal"))); });
  add("signal.handled", [](CaseContext&) {
    kill(getppid(), SIGTERM);
    _exit(1);
  });
  add("suspend.job", [](CaseContext&) { be_suspended({getppid(), getpid()}); });
  add("suspend.worker", [](CaseContext&) { be_suspended({getpid()}); });
  add("suspend.brief_wait", [](CaseContext& context) {
    wait_briefly_for(context, [] { be_suspended({getppid(), getpid()}); });
  });
  add("suspend.printing", [](CaseContext& context) {
    wait_briefly_for(context, [] {
      kill(getppid(), SIGSTOP);
      const std::jthread suspension(be_suspended, std::vector{getppid()});
      std::cerr << std::string(1 << 20, ' ');
    });
  });
  add("spare.awaited", await_spare_threads);
  add("spare.given", pass);
  add("brief.hang", [](CaseContext& context) {
    wait_briefly_for(context, [&] {
      while (true) advance_slowly(context);
    });
  });
  add("driver.reproducible", [](CaseContext& context) {
    fail(context);
    context.findings.attachments["cl"] = "kernel void k() {}";
  });
  add("reproducer.given", [](CaseContext& context) {
    fail(context);
    context.findings.attachments["c"] = "int main(void) { " + context.settings.option("--signal") + "; }";
  });
  add("command.during_the_run", [](CaseContext& context) {
    const std::string script = "unset " + std::string(kWorkerVariable) + "; bash " +
                               text::shell_command({context.settings.option("--marker") + ".sh"});
    if (std::system(script.c_str()) != 0) fail(context);
  });
  add("driver.uncaught",
      [](CaseContext&) { std::thread([] { throw std::runtime_error("lost event"); }).join(); });
  for (Case member : {pack_member("heavy.first", run_out_of_memory, pass),
                      pack_member("heavy.second", run_out_of_memory, pass),
                      pack_member("masked.first", shout_and_abort, run_out_of_memory),
                      pack_member("masked.second", shout_and_abort, pass)}) {
    member.disabled = true;
    registry.add(member);
  }
}

void register_cases(Registry& registry, const Settings& settings) {
  if (is_worker() && settings.option("--signal") == "at_start") throw std::bad_alloc();
  registry.add({"good.first", pass});
  registry.add({"good.drawn", draw});
  registry.add({"bad.value", fail});
  registry.add({.name = "bad.own_value", .run = fail, .blame = Blame::only("the mock", "risky")});
  registry.add({"bad.nothing_compared", [](CaseContext&) {}});
  registry.add({"bad.build", build_nonsense});
  registry.add({"bad.stray_write", write_past_the_end});
  registry.add({"crash.abort", shout_and_abort});
  registry.add({"crash.exit", [](CaseContext&) { _exit(0); }});
  registry.add({"crash.garbage", send_garbage});
  registry.add({"hang.forever", hang});
  registry.add({"slow.but_advancing", advance_slowly});
  registry.add({"late.pass", pass});
  registry.add({"skip.always", [](CaseContext&) { throw SkipCase("no such feature"); }});
  registry.add({"measured.only",
                [](CaseContext& context) { context.findings = {.compared = 1, .has_limit = false}; }});
  registry.add(pack_member("pack.innocent", shout_and_abort, pass));
  registry.add(pack_member("pack.guilty", shout_and_abort, shout_and_abort));
  registry.add(pack_member("together.first", shout_and_abort, pass));
  registry.add(pack_member("together.second", shout_and_abort, pass));
  registry.add(pack_member("packed.wrong", fail, pass));
  registry.add(pack_member("packed.unbuildable", build_nonsense, pass));
  registry.add({.name = "sweep.parts", .run = pass, .parts = 5, .exclusive = true});
  registry.add({.name = "stop.parts", .run = stop_the_supervisor_once, .parts = 4, .disabled = true});
  registry.add({.name = "flaky.alone", .run = flake});
  registry.add({.name = "flaky.packed", .run = flake, .pack = "flaky"});
  registry.add({.name = "flaky.steady", .run = pass, .pack = "flaky"});
  for (std::size_t parts = 1; parts <= 30; ++parts) {
    registry.add({.name = "chance.of_" + std::to_string(parts), .run = sweep_by_chance, .parts = parts});
  }
  registry.add({.name = "deep.standard", .run = pass, .tier = Tier::kStandard});
  register_troubled_cases(registry);
}

}  // namespace
}  // namespace clproof

int main(int argc, char** argv) {
  const char* name = std::getenv("MOCK_NAME");
  return clproof::run_suite(
      {.name = name != nullptr ? name : "mock_suite",
       .description = "Cases that misbehave on purpose.",
       .examples = "mock_suite good",
       .options = {{"--marker", "FILE", "Exists once stop.parts has stopped a run"},
                   {"--signal", "N", "What stop.parts sends"},
                   {.name = "--mood", .help = "Has no effect", .choices = {"calm", "wild"}}},
       .selectors = {{"--packed",
                      {"yes", "no"},
                      "Only the cases in packs, or only the others",
                      [](const clproof::Case& test, const std::string& choice) {
                        return test.pack.empty() == (choice == "no");
                      }}},
       .variable_prefixes = {"MOCK_"},
       .register_cases = clproof::register_cases},
      argc, argv);
}
