#pragma once

#include <cstdio>
#include <fcntl.h>
#include <unistd.h>

namespace statewalk::driver {

/// Points a descriptor at /dev/null for as long as it lives.
class Muted {
 public:
  explicit Muted(int descriptor) : descriptor_(descriptor), kept_(dup(descriptor)) {
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, descriptor);
    close(nowhere);
  }
  Muted(const Muted&) = delete;
  Muted& operator=(const Muted&) = delete;
  ~Muted() {
    std::fflush(nullptr);
    dup2(kept_, descriptor_);
    close(kept_);
  }

 private:
  int descriptor_;
  int kept_;
};

}  // namespace statewalk::driver
