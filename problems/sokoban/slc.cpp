#include "slc.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <vector>

#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>

namespace statewalk::sokoban {
namespace {

using boost::property_tree::ptree;

/// The file's text, and what leads from that back to places in the file.
struct Document {
  std::string text;
  std::vector<judge::Position> lines;  ///< Those that are not empty.
  std::vector<judge::Position> rows;   ///< After each <L>. The parser keeps no places.

  void add(const std::string& line, judge::Position where) {
    text.append(line) += '\n';
    lines.push_back(where);
    for (std::size_t at = 0; (at = line.find("<L>", at)) != std::string::npos;) {
      at += 3;
      rows.push_back({where.line, where.line_offset, where.offset + at});
    }
  }
};

ptree parse(judge::Reader& in, const Document& document) {
  ptree tree;
  try {
    std::istringstream source(document.text);
    read_xml(source, tree, boost::property_tree::xml_parser::no_comments);
  } catch (const boost::property_tree::xml_parser_error& error) {
    const std::size_t line = std::clamp<std::size_t>(error.line(), 1, document.lines.size());
    in.fail(document.lines[line - 1], "this is not well-formed XML: " + error.message());
  }
  return tree;
}

/// Calls `visit` for each child element of that name.
void for_each_child(const ptree& parent, std::string_view name, const auto& visit) {
  for (const auto& [key, child] : parent) {
    if (key == name) visit(child);
  }
}

}  // namespace

bool is_slc(std::string_view first_line) {
  first_line.remove_prefix(std::min(first_line.find_first_not_of(" \t"), first_line.size()));
  return std::ranges::any_of(std::array{"<?xml", "<!--", "<!DOCTYPE", "<SokobanLevels"},
                             [&](const char* opening) { return first_line.starts_with(opening); });
}

std::deque<Drawing> read_slc(judge::Reader& in, const std::string& first_line) {
  Document document;
  document.add(first_line, in.position());
  while (!in.at_end()) {
    const std::string line = in.raw_line("XML");
    document.add(line, in.position());
  }

  std::deque<Drawing> levels;
  std::size_t rows = 0;
  const auto add_level = [&](const ptree& level) {
    Drawing& drawing = levels.emplace_back();
    judge::Position where = document.lines.front();
    for_each_child(level, "L", [&](const ptree& row) {
      if (rows < document.rows.size()) where = document.rows[rows++];
      drawing.add(in, row.data(), where);
    });
    if (drawing.empty()) {
      in.fail(where, "<Level> number " + std::to_string(levels.size()) + " has no row <L>");
    }
  };
  for_each_child(parse(in, document), "SokobanLevels", [&](const ptree& root) {
    for_each_child(root, "LevelCollection", [&](const ptree& collection) {
      for_each_child(collection, "Level", add_level);
    });
  });
  if (levels.empty()) {
    in.fail(document.lines.front(),
            "expected <SokobanLevels> with a <LevelCollection> of <Level>s");
  }
  return levels;
}

}  // namespace statewalk::sokoban
