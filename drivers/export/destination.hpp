#pragma once

#include <functional>
#include <iosfwd>
#include <mutex>
#include <string>

namespace statewalk::driver {

/// The file that an export goes to, or standard output for "-". A regular file is replaced only
/// when all of it is written, by way of a draft beside it. Links are followed, and stay.
class Destination {
 public:
  /// Throws WriteError if the file is read-only.
  explicit Destination(std::string path);

  /// Sends what `write` puts in its stream. Throws WriteError.
  void write(const std::function<void(std::ostream&)>& write);

  /// Removes the draft, if there is one. Any thread may call it.
  void discard();

 private:
  std::string path_;
  std::mutex mutex_;
  std::string draft_;
};

}  // namespace statewalk::driver
