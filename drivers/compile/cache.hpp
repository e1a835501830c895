#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compile/files.hpp"

namespace statewalk::driver {

/// What the compiler has made, kept under $XDG_CACHE_HOME.
///
/// Which files a build reads is known only once it has run, so an entry is three files. The first,
/// named by a hash of the recipe, lists those files. The second is the product, named by a hash of
/// the recipe and their contents. The third has its size, which shows if it has been cut short.
/// Each appears by a rename, and any may be missing, so runs side by side need no lock, and
/// anything may be deleted at any time.
class Cache {
 public:
  struct Recipe {
    std::string text;          ///< All that the product depends on, but for the files read.
    std::string extension;     ///< The product's.
    bool minds_times = false;  ///< Whether to touch one of those files spoils the product.
  };
  struct Entry {
    std::filesystem::path product;
    std::vector<std::string> inputs;
  };

  /// Throws UsageError if the folder cannot be made, or is somebody else's.
  Cache();

  [[nodiscard]] std::optional<Entry> find(const Recipe& recipe) const;

  /// Keeps a copy of what was `built`, and drops the entries least recently used if there are too
  /// many. Keeps nothing if an input has changed since the build `began`; or on a failure to write,
  /// which it says once on standard error.
  [[nodiscard]] std::optional<Entry> store(const Recipe& recipe, const Entry& built, Moment began);

 private:
  [[nodiscard]] std::filesystem::path list_for(const Recipe& recipe) const;
  [[nodiscard]] std::filesystem::path product_for(const Recipe& recipe,
                                                  const std::vector<std::string>& inputs) const;
  void trim() const;

  std::filesystem::path folder_;
  bool has_complained_ = false;
};

}  // namespace statewalk::driver
