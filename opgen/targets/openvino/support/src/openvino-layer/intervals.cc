// A rule keeps the bounds of a dim that it only moves, and drops them in arithmetic. A formula need
// not rise with its dims, so the ends of an interval tell nothing about its middle. Bounds are
// therefore found by running the rule on every size: of one dim at a time with the others unknown,
// and then of several together. Each such sweep is sound alone, so all their bounds hold at once.
#include <algorithm>
#include <exception>

#include "internal.h"

namespace opinfer::openvino_layer {

namespace {

// Each takes well under a microsecond, or a few if the rule refuses it.
constexpr std::int64_t kMostCalls = 1 << 15;
constexpr std::size_t kMostAxesTogether = 10;

struct BoundedAxis {
  std::size_t tensor;
  std::size_t axis;
  // Those that the rule has not refused.
  std::vector<std::int64_t> sizes;
};

struct UnknownDim {
  std::size_t tensor;
  std::size_t axis;
  DimBounds bounds;
  // Some sweep gave it a size in each call, so no other would narrow it much.
  bool is_settled = false;
};

class Sweeper {
 public:
  Sweeper(const Run &run, std::vector<Tensor> inputs)
      : run_(run), inputs_(std::move(inputs)), outputs_(run_(inputs_)) {
    for (std::size_t at = 0; at < outputs_.size(); ++at) {
      const Tensor &y = outputs_[at];
      for (std::size_t axis = 0; axis < y.shape.size(); ++axis) {
        if (y.shape[axis] == kUnknownDim) unknown_.push_back({at, axis, y.bounds(axis)});
      }
    }
  }

  Outputs Narrowed() && {
    std::vector<BoundedAxis> axes = BoundedAxes();
    for (BoundedAxis &axis : axes) Sweep({&axis});
    axes.resize(std::min(axes.size(), kMostAxesTogether));
    for (std::size_t count = 2; count <= axes.size(); ++count) {
      for (unsigned mask = 0; mask < 1u << axes.size() && !IsSettled(); ++mask) {
        std::vector<BoundedAxis *> chosen;
        for (std::size_t at = 0; at < axes.size(); ++at) {
          if (mask >> at & 1) chosen.push_back(&axes[at]);
        }
        if (chosen.size() == count) Sweep(chosen);
      }
    }
    for (const UnknownDim &dim : unknown_) {
      Tensor &y = outputs_[dim.tensor];
      while (y.dim_bounds.size() < y.shape.size()) y.dim_bounds.push_back({});
      y.dim_bounds[dim.axis] = dim.bounds;
    }
    return std::move(outputs_);
  }

 private:
  // The narrowest first.
  std::vector<BoundedAxis> BoundedAxes() const {
    std::vector<BoundedAxis> axes;
    for (std::size_t at = 0; at < inputs_.size(); ++at) {
      for (std::size_t axis = 0; axis < inputs_[at].shape.size(); ++axis) {
        if (inputs_[at].shape[axis] != kUnknownDim) continue;
        const auto [least, most] = inputs_[at].bounds(axis);
        if (most == kNoBound || most - least >= kMostCalls) continue;
        axes.push_back({at, axis, {}});
        for (std::int64_t size = least; size <= most; ++size) axes.back().sizes.push_back(size);
      }
    }
    std::stable_sort(axes.begin(), axes.end(), [](const BoundedAxis &a, const BoundedAxis &b) {
      return a.sizes.size() < b.sizes.size();
    });
    return axes;
  }

  bool IsSettled() const {
    return std::all_of(unknown_.begin(), unknown_.end(), [](auto &dim) { return dim.is_settled; });
  }

  void Sweep(const std::vector<BoundedAxis *> &axes) {
    std::int64_t calls = 1;
    for (const BoundedAxis *axis : axes) {
      calls *= static_cast<std::int64_t>(axis->sizes.size());
      if (calls > calls_left_) return;
    }
    std::vector<Tensor> inputs = inputs_;
    std::vector<UnknownDim> seen = unknown_;
    for (UnknownDim &dim : seen) dim = {dim.tensor, dim.axis, {kNoBound, 0}, true};
    std::vector<std::int64_t> accepted;
    std::exception_ptr refusal;
    for (std::int64_t call = 0; call < calls; ++call) {
      std::size_t rest = static_cast<std::size_t>(call);
      for (const BoundedAxis *axis : axes) {
        inputs[axis->tensor].shape[axis->axis] = axis->sizes[rest % axis->sizes.size()];
        rest /= axis->sizes.size();
      }
      --calls_left_;
      try {
        if (!Widen(seen, run_(inputs)) && axes.size() > 1) return;
        accepted.push_back(inputs[axes[0]->tensor].shape[axes[0]->axis]);
      } catch (const ShapeError &) {
        refusal = std::current_exception();
      }
    }
    if (accepted.empty()) std::rethrow_exception(refusal);
    if (axes.size() == 1) axes[0]->sizes = std::move(accepted);
    for (std::size_t at = 0; at < seen.size(); ++at) {
      DimBounds &bounds = unknown_[at].bounds;
      bounds.min = std::max(bounds.min, seen[at].bounds.min);
      // Bounds that cross mean that no call is valid, and then any are sound.
      bounds.max = std::max(std::min(bounds.max, seen[at].bounds.max), bounds.min);
      unknown_[at].is_settled |= seen[at].is_settled;
    }
  }

  // False once the sweep can narrow no dim that is still unsettled.
  bool Widen(std::vector<UnknownDim> &seen, const Outputs &outputs) const {
    bool is_useful = false;
    for (std::size_t at = 0; at < seen.size(); ++at) {
      UnknownDim &dim = seen[at];
      const bool is_alike = outputs.size() == outputs_.size() &&
                            outputs[dim.tensor].shape.size() == outputs_[dim.tensor].shape.size() &&
                            outputs[dim.tensor].shape[0] != kUnknownRank;
      const auto [least, most] = is_alike ? outputs[dim.tensor].bounds(dim.axis) : DimBounds();
      dim.bounds = {std::min(dim.bounds.min, least), std::max(dim.bounds.max, most)};
      dim.is_settled &= least == most;
      const DimBounds &known = unknown_[at].bounds;
      is_useful |= !unknown_[at].is_settled &&
                   (dim.bounds.min > known.min || dim.bounds.max < known.max);
    }
    return is_useful;
  }

  const Run &run_;
  const std::vector<Tensor> inputs_;
  Outputs outputs_;
  std::vector<UnknownDim> unknown_;
  std::int64_t calls_left_ = kMostCalls;
};

}  // namespace

Outputs InferWithIntervals(const Run &run, std::vector<Tensor> inputs) {
  return Sweeper(run, std::move(inputs)).Narrowed();
}

}  // namespace opinfer::openvino_layer
