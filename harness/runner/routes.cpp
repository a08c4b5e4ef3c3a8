#include "cases/compiler.hpp"
#include "runner/suite.hpp"

namespace clproof {

Suite with_routes(Suite suite) {
  suite.options.push_back({kBuildOptionsOption, "TEXT", "Build every kernel with these options"});
  suite.options.push_back({kSpirvOption, "", "Compile the kernels offline, and load them as SPIR-V"});
  suite.register_cases = [register_own = suite.register_cases](Registry& registry, const Settings& settings) {
    check_route(settings);
    Registry own;
    register_own(own, settings);
    for (Case test : own.cases()) {
      if (settings.options.contains(kSpirvOption) && test.blame == Blame())
        test.blame = Blame::driver_or("the SPIR-V tools");
      test.run = [run = std::move(test.run)](CaseContext& context) {
        try {
          run(context);
        } catch (const RouteIsClosed&) {
          context.findings.is_left_out = true;
          throw;
        }
      };
      registry.add(std::move(test));
    }
  };
  return suite;
}

}  // namespace clproof
