#include <gmock/gmock.h>

#include "os/environment.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "os/shared_library.hpp"
#include "text/files.hpp"

namespace clproof::os {
namespace {

TEST(Process, TellsAnExitCodeFromASignal) {
  const Exit ended = execute({{"sh", "-c", "exit 137"}});
  const Exit killed = execute({{"sh", "-c", "kill -9 $$"}});
  EXPECT_FALSE(ended.by_signal);
  EXPECT_TRUE(killed.by_signal);
  EXPECT_EQ(ended.code(), 137);
  EXPECT_EQ(killed.code(), 137);
}

TEST(Process, GetsItsOwnVariablesOnTopOfOurs) {
  set_variable("OS_TEST_KEPT", "ours");
  set_variable("OS_TEST_REPLACED", "ours");
  const QuietExit child =
      execute_quietly({{"sh", "-c", "echo dropped; echo $OS_TEST_KEPT $OS_TEST_REPLACED >&2"},
                       {{"OS_TEST_REPLACED", "its"}}});
  EXPECT_EQ(child.errors, "ours its\n");
}

TEST(Process, ThatDoesNotExistIsNamed) {
  EXPECT_THAT([] { execute({{"no-such-program"}}); },
              ::testing::ThrowsMessage<std::system_error>(::testing::HasSubstr("no-such-program")));
}

TEST(Lock, HasOneOwnerAtATime) {
  const text::TemporaryFolder folder;
  auto first = try_lock(folder.file("lock"));
  EXPECT_TRUE(first);
  EXPECT_FALSE(try_lock(folder.file("lock")));
  first.reset();
  EXPECT_TRUE(try_lock(folder.file("lock")));
}

TEST(SharedLibrary, SaysWhyItDidNotLoad) {
  const SharedLibrary absent("libno-such-library.so");
  EXPECT_FALSE(absent.is_loaded());
  EXPECT_THAT(absent.error(), ::testing::HasSubstr("libno-such-library.so"));
  EXPECT_EQ(absent.find("malloc"), nullptr);
}

}  // namespace
}  // namespace clproof::os
