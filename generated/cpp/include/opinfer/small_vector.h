// Copied here by opgen. Do not edit.
// A vector that keeps its first few items in place, so that a usual call never touches the heap.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace opinfer {

template <typename T, std::size_t kInPlace>
class SmallVector {
 public:
  using value_type = T;

  // Not defaulted, since `SmallVector{}` would then clear the storage.
  SmallVector() noexcept {}
  SmallVector(std::initializer_list<T> items) { Append(items.begin(), items.size()); }
  SmallVector(const std::vector<T> &items) { Append(items.data(), items.size()); }
  SmallVector(const T *items, std::size_t count) { Append(items, count); }
  SmallVector(const SmallVector &other) { Append(other.data_, other.size_); }
  SmallVector(SmallVector &&other) noexcept { Take(other); }
  ~SmallVector() { Destroy(); }

  SmallVector &operator=(const SmallVector &other) {
    if (this != &other) assign(other.data_, other.size_);
    return *this;
  }
  SmallVector &operator=(SmallVector &&other) noexcept {
    if (this != &other) {
      Destroy();
      data_ = Storage();
      size_ = 0;
      capacity_ = kInPlace;
      Take(other);
    }
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T *data() { return data_; }
  const T *data() const { return data_; }
  T *begin() { return data_; }
  const T *begin() const { return data_; }
  T *end() { return data_ + size_; }
  const T *end() const { return data_ + size_; }
  T &operator[](std::size_t index) { return data_[index]; }
  const T &operator[](std::size_t index) const { return data_[index]; }
  std::vector<T> ToVector() const { return std::vector<T>(begin(), end()); }

  void reserve(std::size_t count) {
    if (count > capacity_) Grow(count);
  }
  // The items must not be its own.
  void assign(const T *items, std::size_t count) {
    clear();
    Append(items, count);
  }
  void push_back(T item) {
    if (size_ == capacity_) Grow(2 * size_);
    const std::size_t count = size_;
    new (data_ + count) T(std::move(item));
    size_ = count + 1;
  }
  T &emplace_back() {
    if (size_ == capacity_) Grow(2 * size_);
    const std::size_t count = size_;
    T *const item = new (data_ + count) T();
    size_ = count + 1;
    return *item;
  }
  // Adds items that the caller is yet to write, and gives the first.
  T *extend(std::size_t count) {
    static_assert(std::is_trivial_v<T>);
    reserve(size_ + count);
    return data_ + std::exchange(size_, size_ + count);
  }
  void clear() {
    for (T &item : *this) item.~T();
    size_ = 0;
  }

  friend bool operator==(const SmallVector &a, const SmallVector &b) {
    if (a.size_ != b.size_) return false;
    for (std::size_t i = 0; i < a.size_; ++i) {
      if (!(a[i] == b[i])) return false;
    }
    return true;
  }
  friend bool operator!=(const SmallVector &a, const SmallVector &b) { return !(a == b); }

 private:
  T *Storage() { return reinterpret_cast<T *>(storage_); }

  // Only onto an empty vector.
  void Append(const T *items, std::size_t count) {
    reserve(count);
    T *const room = data_;
    for (std::size_t i = 0; i < count; ++i) {
      new (room + i) T(items[i]);
      // A copy that throws must leave the earlier ones to be destroyed.
      if constexpr (!std::is_trivially_copyable_v<T>) size_ = i + 1;
    }
    size_ = count;
  }

  // Out of line, so that what calls it stays small enough to be inlined.
  [[gnu::noinline]] void Grow(std::size_t capacity) {
    T *items = static_cast<T *>(::operator new(capacity * sizeof(T)));
    for (std::size_t i = 0; i < size_; ++i) new (items + i) T(std::move(data_[i]));
    Destroy();
    data_ = items;
    capacity_ = capacity;
  }

  void Destroy() {
    for (T &item : *this) item.~T();
    if (capacity_ != kInPlace) ::operator delete(data_);
  }

  void Take(SmallVector &other) {
    if (other.capacity_ == kInPlace) {
      const std::size_t count = other.size_;
      for (std::size_t i = 0; i < count; ++i) new (Storage() + i) T(std::move(other.Storage()[i]));
      size_ = count;
      other.clear();
    } else {
      data_ = std::exchange(other.data_, other.Storage());
      size_ = std::exchange(other.size_, 0);
      capacity_ = std::exchange(other.capacity_, kInPlace);
    }
  }

  alignas(T) unsigned char storage_[kInPlace * sizeof(T)];
  T *data_ = Storage();
  std::size_t size_ = 0;
  std::size_t capacity_ = kInPlace;
};

}  // namespace opinfer
