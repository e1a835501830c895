#include "cases/answer_json.hpp"

#include <boost/json/value.hpp>

#include <statewalk/core/detail/names.hpp>

#include "json.hpp"

namespace statewalk::driver {
namespace {

namespace json = boost::json;

json::object object_of(const Statistics& statistics) {
  json::object cuts;
  for (const Cuts& row : statistics.cuts) cuts[row.pruner] = row.nodes;
  json::object object;
  object["nodes"] = statistics.nodes;
  object["expanded"] = statistics.expanded;
  object["seconds"] = statistics.time.count();
  object["cuts"] = std::move(cuts);
  object["engine"] = statistics.engine;
  return object;
}

}  // namespace

void require_room_for_moves(const detail::Route& route, detail::Budget& budget) {
  // The text grows by copying, and is copied once more on its way out.
  constexpr std::size_t bytes_per_move = sizeof(std::string) + 16;
  require_memory(budget, route.choices.size() * bytes_per_move);
}

void append_moves(std::string& text, const detail::Case& value, const detail::Route& route,
                  detail::Budget& budget) {
  require_room_for_moves(route, budget);
  text += '[';
  std::size_t done = 0;
  for (const std::string& name : value.moves(route)) {
    require_alive_at(done, &budget);
    if (done++ != 0) text += ',';
    text += json_text(json::value(name));
  }
  text += ']';
}

void append_best(std::string& text, const detail::Case& value, const detail::Answer& answer) {
  const std::vector<std::string> moves = value.moves(answer.route.value());
  text +=
      R"(,"best":)" + json_text(json::object{{"cost", number_of(answer.cost)},
                                             {"length", answer.length},
                                             {"start", answer.route->start},
                                             {"moves", json::array(moves.begin(), moves.end())}});
}

json::object to_json(const CaseOutput& output, const Question& question,
                     const detail::Answer& answer) {
  json::object object;
  object["case"] = output.number;
  object["status"] = detail::name_of(answer.status);
  object["answer"] =
      std::string_view(answer.text).substr(0, answer.text.find_last_not_of('\n') + 1);
  if (answer.solved() && answer.verdict) object["verdict"] = detail::name_of(*answer.verdict);
  if (answer.solved() && answer.route) {
    object["length"] = answer.length;
    object["cost"] = number_of(answer.cost);
    object["start"] = answer.route->start;
  }
  // As text, since most readers of JSON round numbers above 2^53.
  if (question.counts && answer.status != Status::unknown)
    object["count"] = answer.count.to_string();
  if (question.counts && question.modulus != 0)
    object["modulus"] = std::to_string(question.modulus);
  if (answer.loop) {
    object["prefix"] = answer.loop->prefix;
    object["cycle"] = answer.loop->cycle;
  }
  if (!answer.proof.empty()) object["proof"] = answer.proof;
  if (answer.stopped_by) object["stopped_by"] = detail::name_of(*answer.stopped_by);
  if (answer.bound) object["bound"] = number_of(*answer.bound);
  if (answer.upper_bound) object["upper_bound"] = number_of(*answer.upper_bound);
  if (output.options.weight != 1) object["weight"] = output.options.weight;
  object["file"] = output.file;
  object["stats"] = object_of(answer.statistics);
  return object;
}

void write_json(const CaseOutput& output, const json::object& object, std::string more) {
  std::string head = json_text(object);
  head.pop_back();
  more.insert(0, head) += "}\n";
  Report line{std::move(more)};
  output.report.take_over(line);
}

}  // namespace statewalk::driver
