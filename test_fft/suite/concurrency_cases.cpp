// Events, queues and threads. The problems here are float, packed and in place.

#include <array>
#include <chrono>
#include <future>
#include <thread>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/query.hpp"
#include "suite/groups.hpp"
#include "suite/trial.hpp"
#include "text/strings.hpp"

namespace clproof::fft_checks {
namespace {

// Long enough for an execution that ignores its events to get going.
constexpr std::chrono::milliseconds kHeadStart{50};

// An event that stays pending until open(). The destructor opens it, or an exception would hang the queues.
class Gate {
 public:
  explicit Gate(cl_context context)
      : event_(ocl::Event::create("clCreateUserEvent", clCreateUserEvent, context)) {}
  ~Gate() { open(); }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;

  cl_event get() const { return event_.get(); }

  void open() {
    if (!std::exchange(is_open_, true)) clSetUserEventStatus(event_.get(), CL_COMPLETE);
  }

 private:
  ocl::Event event_;
  bool is_open_ = false;
};

// Random data on the device, and its transform.
struct StagedInput {
  StagedInput(const ocl::OpenDevice& device, const fft::Problem& problem, Random& random)
      : data(device, layout_of(problem), kFftWording) {
    const auto input = make_signal<float>(Signal::kRandom, problem, random);
    data.load(std::as_bytes(std::span(input)));
    reference = reference_of<float>(problem, input);
  }

  Rig data;
  std::vector<double> reference;
};

// One of two executions that are under way together. Its input arrives by a copy that waits at the gate.
class GatedExecution {
 public:
  GatedExecution(const ocl::OpenDevice& device, const fft::Problem& problem)
      : rig_(device, layout_of(problem), kFftWording), problem_(problem) {}

  fft::Buffers buffers() const { return rig_.buffers(); }

  void enqueue(const Transform& transform, const StagedInput& input, cl_command_queue feeder,
               cl_command_queue queue, cl_event gate) {
    cl_mem data = rig_.buffers().input;
    cl_event copied = nullptr;
    ocl::check(clEnqueueCopyBuffer(feeder, input.data.buffers().input, data, 0, 0, ocl::buffer_bytes(data), 1,
                                   &gate, &copied),
               "clEnqueueCopyBuffer");
    const ocl::Event held = ocl::Event::adopt(copied);
    ocl::check(clFlush(feeder), "clFlush");
    done_ = transform.enqueue(queue, rig_.buffers(), {&copied, 1});
    ocl::check(clFlush(queue), "clFlush");
    reference_ = input.reference;
  }

  // Waits only for the execution's event, which must cover all of its kernels.
  void check(CaseContext& context) {
    ocl::wait(done_);
    judge<float>(context.findings, "random input", rule_for(problem_, context.device.facts),
                 output_side(problem_), rig_.collect<float>(context.findings), reference_);
  }

 private:
  Rig rig_;
  fft::Problem problem_;
  std::span<const double> reference_;
  ocl::Event done_;
};

// These show whether passes were fused.
std::string kernel_names(const fft::Plan& plan) {
  std::vector<std::string> names;
  for (const fft::StepInfo& step : plan.steps()) names.push_back(step.kernel);
  return text::join(names, ", ");
}

// One plan, enqueued on two sets of buffers before either execution may start.
void execute_together(CaseContext& context, const Trial& trial, const std::array<ocl::Queue, 2>& queues,
                      int rounds) {
  if (!library_of(context).has_events) throw SkipCase("the library takes no events");
  require_resources(context, trial);
  const ocl::OpenDevice& device = context.device;
  Random random = context.random();
  // The inputs rotate, so that data left in a scratch buffer by the round before gives a wrong result.
  const auto stage = [&] { return StagedInput(device, trial.problem, random); };
  const std::array inputs{stage(), stage(), stage()};
  std::array executions{GatedExecution(device, trial.problem), GatedExecution(device, trial.problem)};
  const Transform transform = plan_trial(context, trial, executions[0].buffers());
  if (transform.own) context.findings.add_note("kernels " + kernel_names(*transform.own));
  const ocl::Queue feeder = ocl::create_queue(device.context.get(), device.id);

  for (int round = 0; round < rounds && !context.findings.failed(); ++round) {
    context.progress(static_cast<double>(round) / rounds);
    Gate gate(device.context.get());
    for (std::size_t i = 0; i < executions.size(); ++i) {
      executions.at(i).enqueue(transform, inputs.at((round + i) % inputs.size()), feeder.get(),
                               queues.at(i).get(), gate.get());
    }
    if (round == 0) std::this_thread::sleep_for(kHeadStart);
    gate.open();
    for (GatedExecution& execution : executions) execution.check(context);
  }
}

ocl::Queue new_queue(const CaseContext& context, cl_command_queue_properties properties = 0) {
  const auto offered =
      ocl::device_info<cl_command_queue_properties>(context.device.id, CL_DEVICE_QUEUE_PROPERTIES);
  if ((offered & properties) != properties) throw SkipCase("the device has no out-of-order queues");
  return ocl::create_queue(context.device.context.get(), context.device.id, properties);
}

template <cl_command_queue_properties kProperties>
void on_one_queue(CaseContext& context, const Trial& trial) {
  const ocl::Queue queue = new_queue(context, kProperties);
  execute_together(context, trial, {queue, queue}, 2);
}

template <int kRounds>
void on_two_queues(CaseContext& context, const Trial& trial) {
  execute_together(context, trial, {new_queue(context), new_queue(context)}, kRounds);
}

void plan_on_two_threads(CaseContext& context, const Trial& first) {
  Trial second = first;
  second.problem.lengths[0] *= 2;
  require_resources(context, second);
  const auto start = [&](const Trial& trial, CaseContext& own) {
    return std::async(std::launch::async, [&] { return subject_of<float>(own, trial); });
  };
  CaseContext other = context;
  std::array planning{start(first, context), start(second, other)};
  std::array subjects{planning[0].get(), planning[1].get()};
  context.findings.merge(other.findings);
  Random random = context.random();
  for (auto& subject : subjects) subject.check(Signal::kRandom, random, context.findings, context.threads);
}

}  // namespace

void add_concurrency_cases(Registry& registry) {
  constexpr int kStressRounds = 20;
  const auto add = [&](const std::string& name, const char* text, Tiers tiers, Check check) {
    add_trial(registry, "concurrency." + name, text, tiers, check);
  };
  // The repeated problem finds its kernels in the cache of a driver that has one.
  add("enqueued_twice", "c2c,f32,200x200", kPortableQuick, on_one_queue<0>);
  add("out_of_order_queue", "c2c,f32,200x200", kPortableQuick,
      on_one_queue<CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE>);
  add("two_queues_with_scratch", "c2c,f32,262144,batch=3", kPortableQuick, on_two_queues<2>);
  add("two_threads_planning", "c2c,f32,12,batch=400", kPortableQuick, plan_on_two_threads);
  add("stress_1d", "c2c,f32,65536,batch=100", kStandard, on_two_queues<kStressRounds>);
  add("stress_prime", "c2c,f32,65537,batch=97", kStandard, on_two_queues<kStressRounds>);
  add("stress_2d", "c2c,f32,512x512,batch=25", kStandard, on_two_queues<kStressRounds>);
  add("stress_3d", "c2c,f32,64x64x64,batch=25", kStandard, on_two_queues<kStressRounds>);
}

}  // namespace clproof::fft_checks
