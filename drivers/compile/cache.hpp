#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace statewalk::driver {

/// What the compiler has made, kept under $XDG_CACHE_HOME.
///
/// Which files a build reads is known only once it has run, so an entry is two files. The first,
/// named by a hash of the recipe, lists those files. The second is the product, named by a hash of
/// the recipe and their contents. Each appears by a rename, and either may be missing, so runs side
/// by side need no lock, and anything may be deleted at any time.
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
  /// many. Keeps nothing if an input has changed since the build `began`, or on a failure to write.
  [[nodiscard]] std::optional<Entry> store(const Recipe& recipe, const Entry& built,
                                           std::filesystem::file_time_type began) const;

 private:
  [[nodiscard]] std::filesystem::path list_for(const Recipe& recipe) const;
  [[nodiscard]] std::filesystem::path product_for(const Recipe& recipe,
                                                  const std::vector<std::string>& inputs) const;
  void trim() const;

  std::filesystem::path folder_;
};

}  // namespace statewalk::driver
