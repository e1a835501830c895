#include <cstdio>
#include <mutex>

#include <statewalk/search/cycle_detector.hpp>

namespace statewalk::detail {

void note_unrecorded_path() {
  static std::once_flag once;
  std::call_once(once, [] {
    std::fprintf(stderr, "note: a follow() took over %lld steps, so its `path` is left empty\n",
                 static_cast<long long>(longest_unasked_path));
  });
}

}  // namespace statewalk::detail
