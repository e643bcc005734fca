// Every operation, a row each. The enums, the names, the help and the tests' grammars all come from here.
//
//   ROW(enumerator, spellings, signature, help, facts)
//
// A formula calls an operation by its first spelling or any other. One with none has a sign of its own, or
// is made by the compiler. A spelling that ends in ( counts only before a bracket, since it may as well be a
// letter or an everyday name. operator.hpp explains the facts, and a test checks them against Arb.
//
// No meaning rests on the order. The evaluator is a little faster where rows that share a trait stand
// together, and the help lists the functions in this order.
#pragma once

// clang-format off

/// The inputs of an evaluation. A point satisfies a relation if some values of the parameters do.
#define CERTIPLOT_VARIABLES(ROW) \
  ROW(x, "", of_nothing, "The first coordinate.", {}) \
  ROW(y, "", of_nothing, "The second coordinate.", {}) \
  ROW(t, "", of_nothing, "Any real number.", {}) \
  ROW(m, "", of_nothing, "Any integer.", {.traits = whole}) \
  ROW(n, "", of_nothing, "Any integer.", {.traits = whole}) \
  ROW(r, "", of_nothing, "With theta, any pair for which x = r cos theta and y = r sin theta.", {}) \
  ROW(theta, "", of_nothing, "At the origin, any real number.", {}) \
  ROW(angle, "", of_nothing, "A second real number, which stands for theta at the origin.", {}) \
  ROW(turns, "", of_nothing, "A third integer, which counts whole turns or periods.", {.traits = whole}) \
  ROW(local, "", of_nothing, "A binder's own variable, or a state of its recursion. The index tells which.", {}) \
  ROW(left, "", of_nothing, "An edge of the box that the verifier is looking at.", {}) \
  ROW(right, "", of_nothing, "Likewise.", {}) \
  ROW(bottom, "", of_nothing, "Likewise.", {}) \
  ROW(top, "", of_nothing, "Likewise.", {})

#define CERTIPLOT_CONSTANTS(ROW) \
  ROW(number, "", of_nothing, "An exact fraction.", {}) \
  ROW(slider, "", of_nothing, "A fraction with a name, by which it can be given another value.", {}) \
  ROW(pi, "", of_nothing, "Half a turn.", {}) \
  ROW(e, "", of_nothing, "The base of the natural logarithm.", {}) \
  ROW(undefined, "", of_nothing, "No number, as where a restriction does not hold.", {.domain = "nowhere"}) \
  ROW(infinity, "", of_nothing, "Only a bound of a sum, product or integral, perhaps negated.", {.domain = "nowhere"}) \
  ROW(some, "", of_nothing, "Any number of a range, and perhaps another at each point.", {}) \
  ROW(load, "", of_nothing, "A folded constant. Its index is the node that it is the value of.", {})

/// They never branch, and so also serve vectors. A quotient does not while its divisor is clear of zero.
#define CERTIPLOT_BASIC(ROW) \
  ROW(add, "", of_x_y, "The sum.", {.derivatives = {"1", "1"}, .traits = commutes | keeps_whole}) \
  ROW(subtract, "", of_x_y, "The difference.", {.derivatives = {"1", "-1"}, .traits = keeps_whole}) \
  ROW(multiply, "", of_x_y, "The product.", {.derivatives = {"y", "x"}, .traits = commutes | keeps_whole}) \
  ROW(scale, "", of_x_y, "A product whose second factor is constant.", {.derivatives = {"y", "x"}, .traits = keeps_whole}) \
  ROW(divide, "", of_x_y, "The quotient.", {.domain = "y ≠ 0", .derivatives = {"1/y", "-x/y^2"}, .cost = 3}) \
  ROW(min, "min minimum fmin", of_one_or_more, "The smallest argument.", {.traits = commutes | keeps_whole}) \
  ROW(max, "max maximum fmax", of_one_or_more, "The largest argument.", {.traits = commutes | keeps_whole}) \
  ROW(copy, "", of_x, "Its operand.", {.derivatives = {"1"}}) \
  ROW(negate, "", of_x, "The negative.", {.derivatives = {"-1"}, .traits = decreasing | keeps_whole}) \
  ROW(square, "", of_x, "The second power.", {.derivatives = {"2x"}, .traits = even | zero_at_0 | keeps_whole}) \
  ROW(abs, "abs fabs absolute realabs", of_x, "The absolute value, also written |x|.", {.derivatives = {"x/|x|"}, .traits = even | zero_at_0 | keeps_whole}) \
  ROW(sqrt, "sqrt realsqrt", of_x, "The square root, also written √x.", {.domain = "x ≥ 0", .derivatives = {"1/(2sqrt(x))"}, .traits = increasing | irrational, .cost = 3})

/// Of one argument, and smooth inside their domains. The waves never branch either.
#define CERTIPLOT_FUNCTIONS(ROW) \
  ROW(sin, "sin sine sen", of_x, "The sine of an angle in radians.", {.derivatives = {"cos(x)"}, .traits = wave | odd | irrational, .cost = 8}) \
  ROW(cos, "cos cosine", of_x, "The cosine of an angle in radians.", {.derivatives = {"-sin(x)"}, .traits = wave | even | irrational, .cost = 8}) \
  ROW(sin_pi, "", of_x, "The sine of an angle in half turns.", {.derivatives = {"pi*cos(pi*x)"}, .traits = wave | odd, .cost = 8}) \
  ROW(cos_pi, "", of_x, "The cosine of an angle in half turns.", {.derivatives = {"-pi*sin(pi*x)"}, .traits = wave | even, .cost = 8}) \
  ROW(tan, "tan tg tangent", of_x, "The tangent of an angle in radians.", {.domain = "cos(x) ≠ 0", .derivatives = {"1/cos(x)^2"}, .traits = odd | irrational, .cost = 15}) \
  ROW(sinc, "sinc", of_x, "The quotient sin(x)/x, and 1 at 0.", {.derivatives = {"if(x = 0, 0, (cos(x) - sinc(x))/x)"}, .traits = even, .cost = 15}) \
  ROW(asin, "asin arcsin", of_x, "The inverse sine, from -π/2 to π/2.", {.domain = "-1 ≤ x ≤ 1", .derivatives = {"1/sqrt(1 - x^2)"}, .traits = odd | increasing | zero_at_0, .cost = 15}) \
  ROW(acos, "acos arccos", of_x, "The inverse cosine, from 0 to π.", {.domain = "-1 ≤ x ≤ 1", .derivatives = {"-1/sqrt(1 - x^2)"}, .traits = decreasing | zero_at_1, .cost = 15}) \
  ROW(atan, "atan arctan arctg", of_x, "The inverse tangent, between -π/2 and π/2.", {.derivatives = {"1/(1 + x^2)"}, .traits = odd | increasing | zero_at_0, .cost = 15}) \
  ROW(sinh, "sinh", of_x, "The hyperbolic sine.", {.derivatives = {"cosh(x)"}, .traits = odd | increasing | zero_at_0, .cost = 15}) \
  ROW(cosh, "cosh", of_x, "The hyperbolic cosine.", {.derivatives = {"sinh(x)"}, .traits = even | positive, .cost = 15}) \
  ROW(tanh, "tanh", of_x, "The hyperbolic tangent.", {.derivatives = {"1/cosh(x)^2"}, .traits = odd | increasing | zero_at_0, .cost = 15}) \
  ROW(asinh, "asinh arcsinh arsinh", of_x, "The inverse hyperbolic sine.", {.derivatives = {"1/sqrt(x^2 + 1)"}, .traits = odd | increasing | zero_at_0, .cost = 15}) \
  ROW(acosh, "acosh arccosh arcosh", of_x, "The inverse hyperbolic cosine.", {.domain = "x ≥ 1", .derivatives = {"1/sqrt(x^2 - 1)"}, .traits = increasing | zero_at_1, .cost = 15}) \
  ROW(atanh, "atanh arctanh artanh", of_x, "The inverse hyperbolic tangent.", {.domain = "-1 < x < 1", .derivatives = {"1/(1 - x^2)"}, .traits = odd | increasing | zero_at_0, .cost = 15}) \
  ROW(cbrt, "cbrt cuberoot", of_x, "The real cube root.", {.derivatives = {"1/(3cbrt(x)^2)"}, .traits = odd | increasing | zero_at_0 | irrational, .cost = 15}) \
  ROW(exp, "exp", of_x, "The exponential e^x.", {.derivatives = {"exp(x)"}, .traits = increasing | positive | irrational, .cost = 15}) \
  ROW(ln, "ln Ln LN reallog", of_x, "The natural logarithm.", {.domain = "x > 0", .derivatives = {"1/x"}, .traits = increasing | zero_at_1 | irrational, .cost = 15}) \
  ROW(log2, "log2 ld lb", of_x, "The logarithm to base 2.", {.domain = "x > 0", .derivatives = {"1/(x*ln(2))"}, .traits = increasing | zero_at_1 | irrational, .cost = 15}) \
  ROW(log10, "log10 lg", of_x, "The logarithm to base 10.", {.domain = "x > 0", .derivatives = {"1/(x*ln(10))"}, .traits = increasing | zero_at_1 | irrational, .cost = 15}) \
  ROW(gamma_positive, "", of_x, "The gamma function right of zero.", {.domain = "x > 0", .derivatives = {"Gamma(x)*digamma(x)"}, .traits = positive, .cost = 50})

/// None decreases.
#define CERTIPLOT_STEPS(ROW) \
  ROW(sgn, "sgn sign signum realsign", of_x, "The sign: -1, 0 or 1.", {.traits = whole | odd | zero_at_0}) \
  ROW(floor, "floor", of_x, "The largest integer not above x, also written ⌊x⌋.", {.traits = whole}) \
  ROW(ceil, "ceil ceiling", of_x, "The smallest integer not below x, also written ⌈x⌉.", {.traits = whole}) \
  ROW(trunc, "trunc fix integerpart", of_x, "The integer part, toward zero.", {.traits = whole | odd}) \
  ROW(round, "round rint around", of_x, "The nearest integer, with ties away from zero.", {.traits = whole | odd})

/// The other instructions that give a number on both processors.
#define CERTIPLOT_EXTENDED(ROW) \
  ROW(whole_power, "", of_x, "The power whose exponent is the index, which is not 0.", {.domain = "x ≠ 0, or a positive exponent", .where = unstated, .cost = 8}) \
  ROW(root_sign, "", of_x, "The power (-1)^^x.", {.domain = "fractions with an odd denominator", .where = unstated}) \
  ROW(pow, "", of_x_y, "The power, as with an exponent that varies.", {.domain = "x > 0 or (x = 0 and y > 0) or (x < 0 and y = floor(y))", .cost = 50}) \
  ROW(hypot, "hypot norm", of_two_or_more, "The length sqrt(a^2 + b^2).", {.derivatives = {"a/hypot(a, b)", "b/hypot(a, b)"}, .traits = commutes, .cost = 8}) \
  ROW(atan2, "atan2 arctan2", of_two("y, x"), "The angle of the point (x, y), above -π and up to π.", {.domain = "x ≠ 0 or y ≠ 0", .derivatives = {"x/(x^2 + y^2)", "-y/(x^2 + y^2)"}, .cost = 50}) \
  ROW(gcd, "gcd gcf hcf", of_two_or_more, "The greatest common divisor; gcd(x, 0) is |x|.", {.domain = "rational arguments", .where = unstated, .traits = commutes, .cost = 15}) \
  ROW(within, "", of_three("remainder, x, y"), "The remainder of x by y, which lies between 0 and y.", {}) \
  ROW(meet, "", of_x_y, "The second, narrowed by the first where that is defined. Both enclose one function.", {.domain = "that of the second", .where = unstated}) \
  ROW(mark, "", of_two("x, condition"), "The first, marked with the truth of the second, for select.", {}) \
  ROW(select, "", of_x_y, "The first where its mark holds, and else the second.", {.domain = "that of the one chosen", .where = unstated})

/// The compiler's first pass writes these in terms of the others.
#define CERTIPLOT_COMPOUNDS(ROW) \
  ROW(power, "pow power float_power realpow", of_x_y, "The power x^y.", {.domain = "x > 0, and some powers of x ≤ 0", .where = "x > 0 or (x = 0 and y > 0) or (x < 0 and y = floor(y))", .derivatives = {"y*x^y/x", "x^y*ln(x)"}}) \
  ROW(real_power, "", of_x_y, "The power x^^y.", {.domain = "as x^y, and y with an odd denominator", .where = unstated}) \
  ROW(log, "log", last_of_two("b, x"), "The logarithm to base b; log(x) is natural.", {.domain = "x > 0 and b > 0 and b ≠ 1", .derivatives = {"-ln(x)/(b*ln(b)^2)", "1/(x*ln(b))"}}) \
  ROW(mod, "mod remainder", of_x_y, "The remainder x - y*floor(x/y), with the sign of y.", {.domain = "y ≠ 0"}) \
  ROW(lcm, "lcm", of_two_or_more, "The least common multiple.", {.domain = "rational arguments", .where = unstated, .traits = commutes}) \
  ROW(binomial, "binomial ncr nchoosek comb", of_two("n, k"), "The binomial coefficient. For an integer k it is a polynomial in n.", {.domain = "k an integer, or n ≠ -1, -2, …", .where = "k = floor(k) or n > -1 or n ≠ floor(n)"}) \
  ROW(choose, "if If IF which ifelse iif where", of_cases, "The value a where the condition holds, and b elsewhere.", {}) \
  ROW(ranked_min, "rankedMin", of_list, "The k-th smallest item.", {.domain = "k from 1 to the number of items", .where = unstated}) \
  ROW(ranked_max, "rankedMax", of_list, "The k-th largest item.", {.domain = "k from 1 to the number of items", .where = unstated}) \
  ROW(lambert_w, "lambertW productLog( W(", last_of_two("k, x"), "The w with w e^w = x on the branch k = 0 or -1, also written W(k, x). W(x) has k = 0.", {.domain = "x ≥ -1/e, and x < 0 if k = -1", .where = "x ≥ -1/e and (k = 0 or (k = -1 and x < 0))"}) \
  ROW(sec, "sec", of_x, "The secant, 1/cos(x).", {.domain = "cos(x) ≠ 0", .derivatives = {"sec(x)*tan(x)"}, .traits = even}) \
  ROW(csc, "csc cosec", of_x, "The cosecant, 1/sin(x).", {.domain = "sin(x) ≠ 0", .derivatives = {"-csc(x)*cot(x)"}, .traits = odd}) \
  ROW(cot, "cot ctg cotg cotan", of_x, "The cotangent, cos(x)/sin(x).", {.domain = "sin(x) ≠ 0", .derivatives = {"-1/sin(x)^2"}, .traits = odd}) \
  ROW(gamma, "Gamma tgamma", of_x, "The gamma function, also written Γ. Gamma(a, x) is upperGamma.", {.domain = "x ≠ 0, -1, -2, …", .where = "x > 0 or x ≠ floor(x)", .derivatives = {"Gamma(x)*digamma(x)"}})

/// Enclosed by core/special. They are continuous on their domains. An order may vary.
#define CERTIPLOT_SPECIALS(ROW) \
  ROW(ln_gamma, "lnGamma logGamma(", of_x, "The logarithm of the gamma function, also written lnΓ.", {.domain = "x > 0", .derivatives = {"digamma(x)"}, .cost = 60}) \
  ROW(digamma, "digamma psi(", of_x, "The derivative of lnGamma, also written ψ or psi.", {.domain = "x ≠ 0, -1, -2, …", .where = "x > 0 or x ≠ floor(x)", .derivatives = {"polygamma(1, x)"}, .cost = 60}) \
  ROW(erf, "erf errorFunction(", of_x, "The error function.", {.derivatives = {"2exp(-x^2)/sqrt(pi)"}, .traits = odd | increasing | zero_at_0, .cost = 60}) \
  ROW(erfc, "erfc complementaryErf(", of_x, "The complementary error function, 1 - erf(x).", {.derivatives = {"-2exp(-x^2)/sqrt(pi)"}, .traits = decreasing | positive, .cost = 60}) \
  ROW(erfi, "erfi imaginaryErf(", of_x, "The imaginary error function, -i erf(i x).", {.derivatives = {"2exp(x^2)/sqrt(pi)"}, .traits = odd | increasing | zero_at_0, .cost = 60}) \
  ROW(erf_inverse, "erfinv inverseErf( inverf(", of_x, "The inverse of erf.", {.domain = "-1 < x < 1", .derivatives = {"sqrt(pi)*exp(erfinv(x)^2)/2"}, .traits = odd | increasing | zero_at_0, .cost = 60}) \
  ROW(exp_integral, "Ei expIntegralEi( expi( ei(", of_x, "The exponential integral.", {.domain = "x ≠ 0", .derivatives = {"exp(x)/x"}, .cost = 60}) \
  ROW(log_integral, "li logIntegral( logint(", of_x, "The logarithmic integral.", {.domain = "x ≥ 0 and x ≠ 1", .derivatives = {"1/ln(x)"}, .cost = 60}) \
  ROW(sin_integral, "Si sinIntegral( sinint(", of_x, "The sine integral.", {.derivatives = {"sinc(x)"}, .traits = odd | zero_at_0, .cost = 60}) \
  ROW(cos_integral, "Ci cosIntegral( cosint(", of_x, "The cosine integral.", {.domain = "x > 0", .derivatives = {"cos(x)/x"}, .cost = 60}) \
  ROW(sinh_integral, "Shi sinhIntegral( sinhint(", of_x, "The hyperbolic sine integral.", {.derivatives = {"if(x = 0, 1, sinh(x)/x)"}, .traits = odd | increasing | zero_at_0, .cost = 60}) \
  ROW(cosh_integral, "Chi coshIntegral( coshint(", of_x, "The hyperbolic cosine integral.", {.domain = "x > 0", .derivatives = {"cosh(x)/x"}, .traits = increasing, .cost = 60}) \
  ROW(fresnel_s, "fresnelS S(", of_x, "The integral of sin(π u²/2) from 0 to x, also written S(x).", {.derivatives = {"sin(pi*x^2/2)"}, .traits = odd | zero_at_0, .cost = 60}) \
  ROW(fresnel_c, "fresnelC C(", of_x, "The integral of cos(π u²/2) from 0 to x, also written C(x).", {.derivatives = {"cos(pi*x^2/2)"}, .traits = odd | zero_at_0, .cost = 60}) \
  ROW(airy_ai, "Ai airyAi( airy_ai(", of_x, "The Airy function of the first kind.", {.derivatives = {"Ai'(x)"}, .cost = 60}) \
  ROW(airy_bi, "Bi airyBi( airy_bi(", of_x, "The Airy function of the second kind.", {.derivatives = {"Bi'(x)"}, .cost = 60}) \
  ROW(airy_ai_prime, "Ai' airyAiPrime(", of_x, "The derivative of Ai.", {.derivatives = {"x*Ai(x)"}, .cost = 60}) \
  ROW(airy_bi_prime, "Bi' airyBiPrime(", of_x, "The derivative of Bi.", {.derivatives = {"x*Bi(x)"}, .cost = 60}) \
  ROW(elliptic_k, "ellipticK elliptic_k( ellipk( K(", of_one("m"), "The complete elliptic integral of the first kind, with m = k², also written K(m).", {.domain = "m < 1", .derivatives = {"if(m = 0, pi/8, (ellipticE(m)/(1 - m) - ellipticK(m))/(2m))"}, .traits = increasing | positive, .cost = 60}) \
  ROW(elliptic_e, "ellipticE elliptic_e( ellipe( E(", of_one("m"), "The complete elliptic integral of the second kind, with m = k², also written E(m).", {.domain = "m ≤ 1", .derivatives = {"if(m = 0, -pi/8, (ellipticE(m) - ellipticK(m))/(2m))"}, .traits = decreasing | positive, .cost = 60}) \
  ROW(zeta, "zeta riemannZeta(", of_x, "Riemann's zeta function, also written ζ. It takes complex values too.", {.domain = "x ≠ 1", .derivatives = {"zetaDerivative(1, x)"}, .cost = 60}) \
  ROW(lambert_w_upper, "", of_x, "The branch 0 of lambertW.", {.domain = "x ≥ -1/e", .derivatives = {"1/(x + exp(lambertW(x)))"}, .traits = increasing | zero_at_0, .cost = 60}) \
  ROW(lambert_w_lower, "", of_x, "The branch -1 of lambertW.", {.domain = "-1/e ≤ x < 0", .derivatives = {"1/(x + exp(lambertW(-1, x)))"}, .traits = decreasing, .cost = 60}) \
  ROW(zeta_real, "", of_x_y, "The real part of zeta(x + i y).", {.domain = "x ≠ 1 or y ≠ 0", .cost = 300}) \
  ROW(zeta_imaginary, "", of_x_y, "The imaginary part of zeta(x + i y).", {.domain = "x ≠ 1 or y ≠ 0", .cost = 300}) \
  ROW(polygamma, "polygamma", of_two("n, x"), "The derivative of order n of digamma.", {.domain = "n = 0, 1, 2, … and x ≠ 0, -1, -2, …", .where = "n ≥ 0 and n = floor(n) and (x > 0 or x ≠ floor(x))", .derivatives = {"", "polygamma(n + 1, x)"}, .traits = has_order, .cost = 60}) \
  ROW(zeta_derivative, "zetaDerivative", of_two("n, x"), "The derivative of order n of zeta.", {.domain = "n = 0, 1, 2, … and x ≠ 1", .where = "n ≥ 0 and n = floor(n) and x ≠ 1", .derivatives = {"", "zetaDerivative(n + 1, x)"}, .traits = has_order, .cost = 60}) \
  ROW(gamma_upper, "upperGamma incompleteGamma( igamma(", of_two("a, x"), "The upper incomplete gamma function, also written Γ(a, x).", {.domain = "x > 0, and every x if a = 1, 2, 3, …", .where = "x > 0 or (a > 0 and a = floor(a))", .derivatives = {"", "-x^(a - 1)*exp(-x)"}, .traits = has_order, .cost = 60}) \
  ROW(exp_integral_n, "En expIntegralE( expint( expn(", of_two("n, x"), "The exponential integral of order n.", {.domain = "x > 0 or (x = 0 and n > 1)", .derivatives = {"", "-En(n - 1, x)"}, .traits = has_order | positive, .cost = 60}) \
  ROW(bessel_j, "besselJ bessel_j( J( jv( jn(", of_two("n, x"), "The Bessel function of the first kind, also written J(n, x).", {.domain = "x > 0, and every x if n is an integer", .where = "x > 0 or n = floor(n)", .derivatives = {"", "(besselJ(n - 1, x) - besselJ(n + 1, x))/2"}, .traits = has_order, .cost = 60}) \
  ROW(bessel_y, "besselY bessel_y( Y( yv( yn(", of_two("n, x"), "The Bessel function of the second kind, also written Y(n, x).", {.domain = "x > 0", .derivatives = {"", "(besselY(n - 1, x) - besselY(n + 1, x))/2"}, .traits = has_order, .cost = 60}) \
  ROW(bessel_i, "besselI bessel_i( I( iv(", of_two("n, x"), "The modified Bessel function of the first kind, also written I(n, x).", {.domain = "x > 0, and every x if n is an integer", .where = "x > 0 or n = floor(n)", .derivatives = {"", "(besselI(n - 1, x) + besselI(n + 1, x))/2"}, .traits = has_order, .cost = 60}) \
  ROW(bessel_k, "besselK bessel_k( kv( kn(", of_two("n, x"), "The modified Bessel function of the second kind, also written K(n, x).", {.domain = "x > 0", .derivatives = {"", "-(besselK(n - 1, x) + besselK(n + 1, x))/2"}, .traits = has_order | positive, .cost = 60})

/// Each is false where a side is undefined. A tape has only the first three.
#define CERTIPLOT_COMPARISONS(ROW) \
  ROW(equal, "", of_x_y, "x = y", {.traits = gives_truth | commutes, .cost = 3}) \
  ROW(less, "", of_x_y, "x < y", {.traits = gives_truth, .cost = 3}) \
  ROW(less_equal, "", of_x_y, "x ≤ y", {.traits = gives_truth, .cost = 3}) \
  ROW(not_equal, "", of_x_y, "x ≠ y", {.traits = gives_truth | commutes}) \
  ROW(greater, "", of_x_y, "x > y", {.traits = gives_truth}) \
  ROW(greater_equal, "", of_x_y, "x ≥ y", {.traits = gives_truth})

#define CERTIPLOT_LOGIC(ROW) \
  ROW(logical_and, "", of_two("p, q"), "Both hold.", {.traits = gives_truth | takes_truth | commutes}) \
  ROW(logical_or, "", of_two("p, q"), "At least one holds.", {.traits = gives_truth | takes_truth | commutes}) \
  ROW(logical_not, "", of_one("p"), "It does not hold.", {.traits = gives_truth | takes_truth}) \
  ROW(defined, "", of_x, "The number is defined.", {.traits = gives_truth}) \
  ROW(truth, "", of_nothing, "True if the index is 1, and false if it is 0.", {.traits = gives_truth})

/// They shape a graph, and are never instructions.
#define CERTIPLOT_STRUCTURES(ROW) \
  ROW(exists, "", of_four("variable, low, high, p"), "Some value of the variable from low to high makes p true. An undefined end is no limit.", {.traits = gives_truth}) \
  ROW(curve, "", of_four("a, b, p, clearance"), "The point is (a, b), and p holds. The greater of |a| and |b| is at least the clearance, where that is defined.", {.traits = gives_truth}) \
  ROW(guard, "", of_two("x, p"), "The number where p holds. It keeps a domain that simplifying would widen.", {.domain = "p", .where = unstated}) \
  ROW(bound, "", of_x, "The variable that is the index, which has been solved for: it has this value.", {})

/// The first operand is the `local` that each binds. ir::outer_operands tells where its scope begins.
#define CERTIPLOT_BINDERS(ROW) \
  ROW(sum, "", of_four("k, a, b, term"), "The sum over the integers k from a to b, and 0 if there are none.", {.domain = "where it converges", .where = unstated}) \
  ROW(product, "", of_four("k, a, b, factor"), "The product over the integers k from a to b, and 1 if there are none.", {.domain = "where it converges", .where = unstated}) \
  ROW(integral, "", of_four("s, a, b, integrand"), "The improper Riemann integral over s from a to b.", {.domain = "where it converges", .where = unstated}) \
  ROW(derivative, "", of_three("s, a, f"), "The derivative of f in s at s = a, whose order is the index.", {.domain = "where it exists", .where = unstated}) \
  ROW(recursion, "", of_many("k, a, b, starts…, steps…"), "The states begin as the starts, and for each integer k from a to b all become the steps at once. The index picks one.", {.domain = "that of the steps that it needs", .where = unstated})

/// Instructions that choose the next one. tape/loops.hpp explains them.
#define CERTIPLOT_FLOW(ROW) \
  ROW(loop, "", of_x_y, "Begins a loop.", {}) \
  ROW(repeat, "", of_x_y, "Ends a round of it.", {}) \
  ROW(lookup, "", of_x_y, "Reads a function of one coordinate from its table, and skips its instructions.", {})

/// FAMILY(enum, name, rows)
#define CERTIPLOT_FAMILIES(FAMILY) \
  FAMILY(Variable, variable, CERTIPLOT_VARIABLES) \
  FAMILY(Constant, constant, CERTIPLOT_CONSTANTS) \
  FAMILY(Basic, basic, CERTIPLOT_BASIC) \
  FAMILY(Function, function, CERTIPLOT_FUNCTIONS) \
  FAMILY(Step, step, CERTIPLOT_STEPS) \
  FAMILY(Extended, extended, CERTIPLOT_EXTENDED) \
  FAMILY(Compound, compound, CERTIPLOT_COMPOUNDS) \
  FAMILY(Special, special, CERTIPLOT_SPECIALS) \
  FAMILY(Comparison, comparison, CERTIPLOT_COMPARISONS) \
  FAMILY(Logic, logic, CERTIPLOT_LOGIC) \
  FAMILY(Structure, structure, CERTIPLOT_STRUCTURES) \
  FAMILY(Binder, binder, CERTIPLOT_BINDERS) \
  FAMILY(Flow, flow, CERTIPLOT_FLOW)

// clang-format on
