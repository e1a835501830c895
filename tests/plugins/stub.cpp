// Libraries that are not quite plugins. tests.cmake builds one for each macro.

#if defined(OTHER_VERSION)
extern "C" [[gnu::visibility("default")]] const char* statewalk_version() { return "0.9.0"; }
#elif defined(_GLIBCXX_DEBUG)
#include <statewalk/plugin/detail/registration.hpp>
const statewalk::detail::Registration entry(statewalk::detail::Generator{"tempter", nullptr});
#elif defined(THROWS_AT_ONCE)
#include <stdexcept>
const int entry = []() -> int { throw std::runtime_error("no table"); }();
#else
int not_a_plugin() { return 0; }
#endif
