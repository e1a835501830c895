#include "search/stored/dominance.hpp"

namespace statewalk::detail {

std::unique_ptr<Dominance> Dominance::of(const StoredSearch& search) {
  const bool applies = search.expander.traits().has_marks && !search.question.counts &&
                       !search.on_route && heeds_promises(search.job.options);
  return applies ? std::make_unique<Dominance>(search.expander, search.job) : nullptr;
}

Dominance::Dominance(Expander& expander, Job& job)
    : expander_(expander),
      budget_(job.budget),
      classes_(expander.make_class_packer()),
      format_(classes_->format()),
      scratch_(&job.workspace, classes_->traits().type) {
  classes_->batch = &scratch_->batch;
  scratch_->store.open(*classes_, KeyPayload::number, budget_);
}

Dominance::~Dominance() {
  if (is_intact_) budget_.completes([&] { scratch_.give_back(); });
}

void Dominance::classify(std::span<const Record> records) {
  is_intact_ = false;
  fill_batch(*classes_, format_, [&] { expander_.put_classes(records, *classes_, merits_); });
  scratch_->store.insert(*classes_);
  is_intact_ = true;
  const Batch& batch = scratch_->batch;
  std::fill_n(fronts_.append(batch.fresh.size()), batch.fresh.size(), Front{});
  for (const StateNumber number : batch.numbers) __builtin_prefetch(&fronts_[number]);
  for (const StateNumber number : batch.numbers) {
    const Merit* const first = entries_.data() + fronts_[number].first;
    __builtin_prefetch(first);
    if (fronts_[number].size > 1) __builtin_prefetch(first + 8);
  }
}

}  // namespace statewalk::detail
