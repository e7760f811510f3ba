// Copied here by opgen. Do not edit.
// A vector that keeps its first few items in place, so that a usual call never touches the heap.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <new>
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
  ~SmallVector() { Release(); }

  SmallVector &operator=(const SmallVector &other) {
    if (this != &other) {
      clear();
      Append(other.data_, other.size_);
    }
    return *this;
  }
  SmallVector &operator=(SmallVector &&other) noexcept {
    if (this != &other) {
      Release();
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
  void push_back(T item) {
    if (size_ == capacity_) Grow(2 * size_);
    new (data_ + size_) T(std::move(item));
    ++size_;
  }
  T &emplace_back() {
    if (size_ == capacity_) Grow(2 * size_);
    new (data_ + size_) T();
    return data_[size_++];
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

  void Append(const T *items, std::size_t count) {
    reserve(size_ + count);
    for (std::size_t i = 0; i < count; ++i, ++size_) new (data_ + size_) T(items[i]);
  }

  void Grow(std::size_t capacity) {
    T *items = static_cast<T *>(::operator new(capacity * sizeof(T)));
    const std::size_t count = size_;
    for (std::size_t i = 0; i < count; ++i) new (items + i) T(std::move(data_[i]));
    Release();
    data_ = items;
    size_ = count;
    capacity_ = capacity;
  }

  void Release() {
    clear();
    if (data_ != Storage()) ::operator delete(data_);
    data_ = Storage();
    capacity_ = kInPlace;
  }

  void Take(SmallVector &other) {
    if (other.data_ == other.Storage()) {
      for (; size_ < other.size_; ++size_) new (data_ + size_) T(std::move(other[size_]));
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
