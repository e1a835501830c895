#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <optional>
#include <utility>
#include <vector>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/search/detail/store/arena.hpp>
#include <statewalk/search/detail/store/expander.hpp>

namespace statewalk::detail {

template <class S>
inline constexpr bool is_plain_data =
    Flat<S> && std::is_trivially_destructible_v<S> && alignof(S) <= alignof(std::max_align_t);

template <Problem P>
inline constexpr StateFormat::Kind format_of = HasRank<P>                  ? StateFormat::ranked
                                               : is_plain_data<StateOf<P>> ? StateFormat::fields
                                               : Packable<StateOf<P>>      ? StateFormat::bytes
                                                                           : StateFormat::hashed;

/// Throws a UsageError about a rank that is not below `rank_count`.
[[noreturn]] void fail_rank(std::uint64_t rank, std::uint64_t count);

/// The Packer of a problem's states. It is the half of TypedExpander that applies no rules.
template <Problem P>
class TypedPacker : public Expander {
 public:
  using S = StateOf<P>;
  static constexpr StateFormat::Kind kind = format_of<P>;
  static constexpr bool is_flat = kind == StateFormat::fields;
  static constexpr bool may_pack = is_flat || kind == StateFormat::bytes;
  /// A state whose `==` turns out to ignore a field is kept as an object after all.
  static constexpr bool may_keep_objects = [] {
    if constexpr (may_pack) return may_pack_too_much<S>();
    return true;
  }();

  /// Whether such an object goes to another process as it lies in memory.
  static constexpr bool travels_raw = [] {
    if constexpr (!may_pack && std::is_trivially_copyable_v<S>) return !holds_address<S>();
    return false;
  }();
  static constexpr bool is_read_from_bytes = Packable<S> && !travels_raw;

  explicit TypedPacker(const P& problem) : problem_(problem) {}

  [[nodiscard]] StateFormat format() const final { return format_; }

  /// Fills the batch with one state.
  [[gnu::noinline]] void put_only(const S& state) {
    meet(state);
    write([&](Writer& writer) { writer.put(state, {}); });
  }

  /// Fills the batch with the states that `fill(put)` passes to `put`. It may be called twice.
  void put_each(const auto& fill) {
    write([&](Writer& writer) { fill([&](const S& state) { writer.put(state, {}); }); });
  }

  /// A stored state. Unlike a Reader it changes nothing, so threads may call it at once.
  [[nodiscard]] S unpack(Record record) const {
    if constexpr (!may_pack) {
      return object_at(record);
    } else {
      if (keeps_objects()) return object_at(record);
      const KeyLayout* const layout = this->batch->layout.get();
      S state = *read_;
      if constexpr (is_flat) {
        Fields<S> fields;
        if (layout == nullptr) read_fields(record, fields);
        for (std::size_t i = 0; layout != nullptr && i != fields.size(); ++i) {
          fields[i] = layout->fields[i].value_in(record);
        }
        detail::set_fields(state, fields);
      } else {
        std::array<Byte, KeyLayout::most_fields> scratch;
        const Byte* in = bytes_of(record, layout, scratch);
        detail::read_bytes(state, in);
      }
      return state;
    }
  }

  /// Returns `finder.find(...)` for what the store knows `state` by. Threads may call it at once.
  [[nodiscard]] auto look_up(const S& state, const auto& finder) const {
    const auto equals_state = [&](Record known) { return Equal{}(object_at(known), state); };
    if constexpr (kind == StateFormat::ranked) {
      return finder.find(static_cast<std::uint64_t>(problem_.rank(state)), equals_state);
    } else if constexpr (kind == StateFormat::hashed) {
      return finder.find(Hash{}(state), equals_state);
    } else {
      if (keeps_objects()) return finder.find(Hash{}(state), equals_state);
      if constexpr (is_flat) {
        const Fields<S> fields = detail::fields_of(state);
        return finder.find(std::span<const std::uint64_t>(fields));
      } else {
        Buffer<Byte> bytes;
        detail::write_bytes(state, bytes);
        return finder.find(std::span<const Byte>(bytes));
      }
    }
  }

  void put_parents() final {
    const Reader reader(*this);
    write([&](Writer& writer) {
      for (const Record record : this->batch->parents) writer.put(reader.get(record), {});
    });
  }

  [[nodiscard]] bool equals([[maybe_unused]] std::size_t place,
                            [[maybe_unused]] Record record) const final {
    if constexpr (may_keep_objects && kind != StateFormat::ranked)
      return Equal{}(pending_[place].state, object_at(record));
    return false;
  }

  void keep([[maybe_unused]] std::span<const std::uint32_t> places,
            [[maybe_unused]] Record* records) final {
    if constexpr (may_keep_objects) {
      for (const std::uint32_t place : places) {
        *records++ = reinterpret_cast<std::uintptr_t>(
            &objects_->push_back(std::move(pending_[place].state)));
      }
    }
  }

  void drop([[maybe_unused]] std::uint64_t count) final {
    if constexpr (may_keep_objects) objects_->release_before(count);
  }

  void drop_all() final {
    if constexpr (may_keep_objects) objects_->clear();
  }

  bool write_objects() final {
    if constexpr (may_keep_objects && (travels_raw || Packable<S>)) {
      Batch& out = *this->batch;
      for (std::size_t place = 0; place != out.size; ++place) {
        if constexpr (travels_raw) {
          std::memcpy(out.bytes.append(sizeof(S)), &pending_[place], sizeof(S));
        } else {
          detail::write_bytes(pending_[place].state, out.bytes);
        }
        out.ends[place] = out.bytes.size();
      }
      return true;
    }
    return false;
  }

  void read_objects() final {
    if constexpr (may_keep_objects && (travels_raw || Packable<S>)) {
      Batch& out = *this->batch;
      const Byte* in = out.bytes.data();
      pending_.clear();
      for (std::size_t place = 0; place != out.size; ++place) {
        if constexpr (travels_raw) {
          std::array<Byte, sizeof(S)> raw;
          std::memcpy(&raw, in + place * sizeof(S), sizeof(S));
          pending_.push_back(std::bit_cast<Pending>(raw));
        } else {
          detail::read_bytes(*read_, in);
          pending_.push_back({*read_});
        }
        out.keys[place] = key_of(pending_.back().state);
      }
    }
  }

 protected:
  using FlatLayout =
      std::array<KeyLayout::Field, kind == StateFormat::fields ? scalar_count<S> : 0>;

  /// A copy of the layout can stay in registers.
  [[gnu::always_inline]] static FlatLayout copy_of(const KeyLayout* layout) {
    FlatLayout copy{};
    if (layout == nullptr) return copy;
#pragma GCC unroll 12
    for (std::size_t i = 0; i != copy.size(); ++i) copy[i] = layout->fields[i];
    return copy;
  }

  /// Gives stored states back.
  class Reader {
   public:
    [[gnu::always_inline]] explicit Reader(TypedPacker& packer)
        : packer_(packer), layout_(packer.batch->layout.get()), flat_(copy_of(layout_)) {}

    /// A reference that it returns is valid until the next call.
    [[gnu::always_inline]] decltype(auto) get(Record record) const {
      if constexpr (!may_pack) {
        return object_at(record);
      } else if constexpr (kind == StateFormat::fields) {
        if (packer_.keeps_objects()) return S(object_at(record));
        Fields<S> fields;
        if (layout_ == nullptr) [[unlikely]] {
          fields = unpacked(record);
        } else {
#pragma GCC unroll 12
          for (std::size_t i = 0; i != fields.size(); ++i) fields[i] = flat_[i].value_in(record);
        }
        S state = *packer_.read_;
        detail::set_fields(state, fields);
        return state;
      } else {
        return packer_.keeps_objects() ? object_at(record) : packer_.read(record, layout_);
      }
    }

   private:
    [[gnu::noinline]] static auto unpacked(Record record) {
      Fields<S> fields;
      read_fields(record, fields);
      return fields;
    }

    TypedPacker& packer_;
    const KeyLayout* layout_;
    FlatLayout flat_;
  };

  /// Puts states in the batch. A Flat one is only copied, with no test for room: past the end, its
  /// place wraps round. That keeps the loop around it small enough for the compiler to unroll.
  class Writer {
   public:
    [[gnu::always_inline]] explicit Writer(TypedPacker& packer)
        : packer_(packer), batch_(*packer.batch) {
      if constexpr (may_keep_objects) packer.pending_.clear();
    }

    /// Returns the state's place.
    template <class Value>
    [[gnu::always_inline]] std::size_t put(Value&& state, Origin origin) {
      if constexpr (HasCanonical<P>) {
        if (packer_.merges) return add(canonical_of(packer_.problem_, state), origin);
      }
      return add(std::forward<Value>(state), origin);
    }

    /// The same for a successor, with the cost of its move.
    template <class Value>
    [[gnu::always_inline]] void put(Value&& state, Origin origin, CostOf<P> cost) {
      const std::size_t place = put(std::forward<Value>(state), origin);
      (is_flat && !packer_.keeps_objects() ? costs_ : batch_.costs.data())[place] =
          std::bit_cast<CostBits>(cost);
    }

    std::size_t size = 0;

   private:
    template <class Value>
    [[gnu::always_inline]] std::size_t add(Value&& state, Origin origin) {
      if constexpr (is_flat) {
        if (!packer_.keeps_objects()) {
          const std::size_t place = size++ & last_place_;
          std::construct_at(states_ + place, state);
          origins_[place] = origin;
          return place;
        }
      }
      if (size == batch_.keys.size()) batch_.grow(size + 1);
      batch_.origins[size] = origin;
      if constexpr (kind == StateFormat::bytes) {
        if (!packer_.keeps_objects()) {
          detail::write_bytes(state, batch_.bytes);
          batch_.ends[size] = batch_.bytes.size();
          return size++;
        }
      }
      if constexpr (may_keep_objects) {
        batch_.keys[size] = packer_.key_of(state);
        packer_.pending_.push_back({std::forward<Value>(state)});
      }
      return size++;
    }

    TypedPacker& packer_;
    Batch& batch_;
    S* states_ = is_flat ? reinterpret_cast<S*>(batch_.states.data()) : nullptr;
    Origin* origins_ = batch_.origins.data();
    CostBits* costs_ = batch_.costs.data();
    std::size_t last_place_ = batch_.keys.size() - 1;
  };

  /// Fills the batch by `fill(writer)`, which it may call again with more room.
  template <class Fill>
  [[gnu::always_inline]] void write(const Fill& fill) {
    Batch& out = *this->batch;
    while (true) {
      Writer writer(*this);
      fill(writer);
      out.size = writer.size;
      if (!is_flat || out.size <= out.keys.size()) break;
      out.grow(out.size);
    }
    if constexpr (is_flat) {
      if (!keeps_objects()) pack_fields();
    }
  }

  /// A packed state is read into a copy of a real one, so it needs no default constructor.
  void meet([[maybe_unused]] const S& state) {
    if constexpr (is_read_from_bytes) {
      if (!read_) read_.emplace(state);
    }
  }

  /// For a packer on another thread.
  void share_objects(TypedPacker& owner) { objects_ = owner.objects_; }

  const P& problem_;
  const StateFormat format_ = find_format();

 private:
  struct Nothing {};
  /// A state in a struct, because the elements of a std::vector<bool> have no address.
  struct Pending {
    S state;
  };
  template <class T>
  using ForObjects = std::conditional_t<may_keep_objects, T, Nothing>;

  [[nodiscard]] bool keeps_objects() const {
    return !may_pack || (may_keep_objects && format_.kind == StateFormat::hashed);
  }

  [[nodiscard]] StateFormat find_format() const {
    if constexpr (kind == StateFormat::ranked) {
      return {kind, static_cast<std::uint64_t>(problem_.rank_count()), 0, sizeof(S)};
    } else {
      if constexpr (may_pack && may_keep_objects) {
        // Once for the type, since one search hands its store on to the next.
        static const bool packs = [&] {
          const std::vector<S> starts = starts_of(problem_);
          return !starts.empty() && detail::packs_faithfully(starts.front());
        }();
        if (!packs) return {StateFormat::hashed, 0, 0, sizeof(S)};
      }
      return is_flat ? StateFormat{kind, scalar_count<S>, sizeof(S)}
                     : StateFormat{kind, 0, 0, may_pack ? 0 : sizeof(S)};
    }
  }

  [[nodiscard]] std::uint64_t key_of(const S& state) const {
    if constexpr (kind == StateFormat::ranked) {
      const auto rank = static_cast<std::uint64_t>(problem_.rank(state));
      if (rank >= format_.count) fail_rank(rank, format_.count);
      return rank;
    } else {
      return Hash{}(state);
    }
  }

  /// Gives the batch's Flat states their keys or, if its layout does not hold them, their fields.
  [[gnu::noinline, gnu::flatten]] void pack_fields() {
    Batch& out = *this->batch;
    const std::span states(std::launder(reinterpret_cast<const S*>(out.states.data())), out.size);
    if (out.layout && out.layout->size != 0) {
      const FlatLayout layout = copy_of(out.layout.get());
      const auto pack = [&]<std::size_t... I>(std::index_sequence<I...>) {
        const Fields<S> strides{std::uint64_t{1} << layout[I].shift...};
        Fields<S> seen{};
        std::uint64_t* key = out.keys.data();
        for (const S& state : states) {
          const Fields<S> fields = detail::fields_of(state);
          ((seen[I] |= fields[I] - layout[I].low), ...);
          *key++ = (((fields[I] - layout[I].low) * strides[I]) + ...);
        }
        return ((seen[I] <= layout[I].mask) && ...);
      };
      out.has_keys = pack(std::make_index_sequence<scalar_count<S>>{});
      if (out.has_keys) return;
    }
    auto* field = reinterpret_cast<Fields<S>*>(out.fields.append(out.size * scalar_count<S>));
    for (const S& state : states) *field++ = detail::fields_of(state);
  }

  static const S& object_at(Record record) {
    return *reinterpret_cast<const S*>(record);  // NOLINT(performance-no-int-to-ptr)
  }

  [[gnu::noinline]] const S& read(Record record, const KeyLayout* layout) {
    std::array<Byte, KeyLayout::most_fields> scratch;
    const Byte* in = bytes_of(record, layout, scratch);
    detail::read_bytes(*read_, in);
    return *read_;
  }

  std::conditional_t<is_read_from_bytes, std::optional<S>, Nothing> read_;
  ForObjects<std::vector<Pending>> pending_;
  ForObjects<Arena<S>> own_objects_;
  ForObjects<Arena<S>>* objects_ = &own_objects_;
};

}  // namespace statewalk::detail
