// Idioms that a work-item does alone, on the bits of its words.

#include "families/idioms.hpp"

namespace clproof::kernels {
namespace {

// A number of several words, the lowest first.
class BigNumbers {
 public:
  BigNumbers(Author& author, Type word) : author_(author), word_(word), length_(author.between(2, 5)) {}

  Array load() {
    const Array in = author_.input("in", word_, author_.launch().items() * length_, Fill::kWild);
    Array words = author_.array("words", word_, length_, Space::kPrivate);
    each_word([&](const Node& k) { author_.assign(words[k], in[author_.my_place() * length_ + k]); });
    return words;
  }

  void each_word(const Author::BodyOf& body) {
    if (length_ > 3 || author_.chance(70)) return author_.count("k", literal(kInt, 0), length_, 1, body);
    for (std::size_t k = 0; k < length_; ++k) body(literal(kInt, k));
  }

  // Each of these changes `a`, and leaves in `carry` what does not fit.
  void add(const Array& a, const Array& b, const Node& carry) {
    each_word([&](const Node& k) {
      const Node part = author_.let("partial", a[k] + carry);
      author_.assign(a[k], part + b[k]);
      author_.assign(carry, (part < carry) | (a[k] < part));
    });
  }

  void subtract(const Array& a, const Array& b, const Node& borrow) {
    each_word([&](const Node& k) {
      const Node taken = author_.let("taken", b[k] + borrow);
      author_.assign(borrow, call("||", taken < borrow, {a[k] < taken}));
      author_.assign(a[k], taken, "-");
    });
  }

  void multiply(const Array& a, const Node& factor, const Node& carry) {
    const bool widens = word_.bits() < 32 ||
                        (word_.bits() == 32 && author_.abilities().size_type == kUlong && author_.chance(60));
    each_word([&](const Node& k) {
      if (widens) {
        const Node wide =
            author_.let("wide", convert(a[k], word_.bits() == 32 ? kUlong : kUint) * factor + carry);
        author_.assign(a[k], wide);
        return author_.assign(carry, wide >> word_.bits());
      }
      const Node high = author_.let("high", call("mul_hi", a[k], {factor}));
      author_.assign(a[k], a[k] * factor + carry);
      author_.assign(carry, high + (a[k] < carry));
    });
  }

  void shift(const Array& a, const Node& count, const Node& carry) {
    each_word([&](const Node& k) {
      const Node old = author_.let("before", a[k]);
      author_.assign(a[k], (old << count) | carry);
      author_.assign(carry, old >> (literal(word_, word_.bits()) - count));
    });
  }

 private:
  Author& author_;
  Type word_;
  std::size_t length_;
};

// Swaps ever larger runs of bits, as a bit reversal or a byte swap does.
void swap_runs(Author& author, const Node& word) {
  for (unsigned run = author.pick({1U, 4U, 8U}); run < word.type.bits(); run *= 2) {
    const Node mask = literal(word.type, word.type.most() / ((Integer{1} << run) + 1));
    author.assign(word, ((word >> run) & mask) | ((word & mask) << run));
  }
}

}  // namespace

Node multiword(Expressions& expressions, const Node& value) {
  Author& author = expressions.author();
  const Type word = author.pick_scalar({kUchar, kUshort, kUint, kUint, kUlong, kUlong});
  BigNumbers numbers(author, word);
  const Array a = numbers.load();
  const Array b = numbers.load();
  Node small = author.let("small", expressions.adapt(value, word));
  for (std::size_t steps = author.between(2, 4); steps > 0; --steps) {
    const Node carry = author.let("carry", literal(word, 0));
    const std::array<Author::Body, 4> kinds{
        [&] { numbers.add(a, b, carry); }, [&] { numbers.subtract(a, b, carry); },
        [&] { numbers.multiply(a, b[0] ^ small, carry); },
        [&] { numbers.shift(a, author.let("count", small % (word.bits() - 1) + 1), carry); }};
    author.random().pick(kinds)();
    author.assign(small, carry, "^");
  }
  const Array out = author.output("number", word, author.launch().items() * a.length);
  numbers.each_word([&](const Node& k) { author.assign(out[author.my_place() * a.length + k], a[k]); });
  return small;
}

Node packing(Expressions& expressions, const Node& value) {
  Author& author = expressions.author();
  const Type word = author.pick_scalar({kUint, kUint, kUlong});
  const Type field = author.pick({kChar, kUchar, kShort, kUshort});
  const std::size_t bits = author.chance(50) ? field.bits() : author.between(3, field.bits() - 1);
  const std::size_t count = word.bits() / bits;
  const Array in = author.input("in", kInt, author.launch().items() * count, Fill::kWild);
  const Node packed = author.let("packed", expressions.adapt(value, word));
  const std::string suffix = author.pick({"", "", "_sat"});
  author.count("k", literal(kInt, 0), author.number("n", kInt, count), 1, [&](const Node& k) {
    Node piece =
        convert(convert(in[author.my_place() * count + k], field.as_unsigned().scalar, suffix), word.scalar);
    if (bits < field.bits()) piece = piece & ((1U << bits) - 1);
    author.chance(50) ? author.assign(packed, piece << (k * bits), "^")
                      : author.assign(packed, (packed << bits) | piece);
  });
  if (author.chance(50)) swap_runs(author, packed);
  if (author.chance(40))
    author.assign(packed, call("rotate", packed, {author.between(1, word.bits() - 1)}), "^");
  author.publish(packed);

  // Fields are taken out again, with their sign if they have one.
  Node sum = author.let("sum", literal(kInt, 0));
  const bool narrows = author.chance(60);
  author.count("k", literal(kInt, 0), count, 1, [&](const Node& k) {
    const Node moved_up =
        convert(packed << (literal(kInt, word.bits() - bits) - k * bits), word.as_signed().scalar);
    const Node piece =
        narrows ? convert(packed >> (k * bits), field.scalar) : moved_up >> (word.bits() - bits);
    author.assign(sum, convert(piece, kInt) * (k + 1), "+");
  });
  return sum;
}

}  // namespace clproof::kernels
