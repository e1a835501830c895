#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "export/dot_style.hpp"
#include "export/slide.hpp"

namespace statewalk::driver::dot {

/// One entry of a legend.
std::string key(std::string_view ink, std::string_view sign, std::string_view meaning);

/// A bar of the colours of `scale`, as a table, between the words for its two ends.
std::string scale_legend(const colour::Scale& scale, std::string_view first, std::string_view last);

/// What a kind of picture adds to the legend.
struct Legend {
  std::vector<std::string> keys{};
  std::string table{};
};

/// Opens the graph, with its title and legend. Being its label, they add no nodes to it. They grow
/// with the `drawing`, which gets margins if it is long and narrow.
void write_opening(std::ostream& out, const ExportContext& context, Size drawing,
                   const Legend& legend = {});

}  // namespace statewalk::driver::dot
