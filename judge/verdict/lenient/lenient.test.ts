import { describe, expect, test } from "vitest";
import { bufferSource } from "../../core/content.ts";
import { compareOutputs } from "../compare.ts";
import { isRightBeforePause, lenientDifference } from "./index.ts";

const source = (text) => bufferSource(Buffer.from(text));
const textsOf = (input, answer, output) => ({
  input: source(input),
  answer: source(answer),
  output: source(output),
});
const comparison = (more = {}) => ({ mode: "lenient" as const, ignoreCase: false, ...more });
const complaint = (input, answer, output, more = {}) =>
  lenientDifference(textsOf(`${input}\n`, `${answer}\n`, `${output}\n`), comparison(more))?.message;

/** Each is an input, its answer, outputs that are right, and outputs that are wrong. */
const CASES: [string, string, string[], string[]][] = [
  [
    "2 3",
    "5",
    [
      "Enter 2 numbers: The sum is 5",
      "Enter 2 numbers: 5",
      "Enter 2 numbers\n5",
      "Enter 2 numbers 5",
      "Enter two numbers5",
      "Enter number 1: Enter number 2: 5",
      "Enter number 1Enter number 2Sum = 5",
      "Enter number 1 Enter number 2 5",
      "Enter number 1\nEnter number 2\n5",
      "1st number: 2nd number: 5",
      "Enter the 1st number\nEnter the 2nd number\n5",
      "a[0] = a[1] = 5",
      "x1: x2: 5",
      "> > 5",
      ">>> 5",
      "Number 1? Number 2? 5",
      "Enter a number (1-100): 5",
      "Enter n (1 <= n <= 9)\n5",
      "Enter a number between 1 and 100\n5",
      "Enter a number > 0: 5",
      "Enter a number that is at least 1: 5",
      "Enter 2 numbers, e.g. 7 8: 5",
      "The sum of 2 and 3 is 5",
      "The sum of 2 and 3 is: 5",
      "The sum of the 2 numbers is equal to 5",
      "2 + 3 = 5",
      "2+3=5",
      "Sum = 2 + 3 = 5",
      "2 plus 3 equals 5",
      "5 is the sum of 2 and 3",
      "Enter 2 numbers: 5 is the sum",
      "Sum=5",
      "Sum: 5.",
      "Sum 5",
      "Sum - 5",
      "Sum :- 5",
      "Sum -> 5",
      "5.0",
      "5.00",
      "$5",
      "5%",
      "5cm",
      "5 cm^2",
      "5 m2",
      "+5",
      "[5]",
      "**5**",
      "\x1b[1;32m5\x1b[0m",
      "\ufeff5",
      "5.00 rounded to 2 decimal places",
      "You entered 2 and 3\nThe sum is 5",
      "a = 2, b = 3, sum = 5",
      "First: 2\nSecond: 3\nSum: 5",
      "This program adds 2 numbers\n5",
      "=== Lab 4 ===\nEnter numbers: 5",
      "Exercise 4\nSum: 5",
      "1. Add\n2. Quit\nEnter your choice: 5",
      "Sum: 5\nPress Enter to exit...",
      "Sum: 5Press 0 to exit",
      "5\nAgain? (1 = yes, 0 = no): ",
      "5\nAgain (yes/no)? ",
      "-----\nSum: 5\n-----\nThank you!",
      "Введите 2 числа: Сумма равна 5",
      "请输入2个数：和是5",
      "2 Zahlen eingeben: Die Summe von 2 und 3 ist 5",
      "1. Zahl: 2. Zahl: 5",
      "أدخل 2 أرقام: المجموع 5",
    ],
    [
      "",
      "Enter 2 numbers: ",
      "The sum is 6",
      "-5",
      "Result:-5",
      "Sum: - 5",
      "Sum: −5",
      "-$5",
      "15",
      "55",
      "1.5",
      "5.5",
      ".5",
      "0.5",
      "05",
      "5e1",
      "5,5",
      "5/2",
      "five",
      "0 1 2 3 4 5",
      "5 6",
      "4 5",
      "4\n5",
      "5\n5",
      "2 3 5",
      "The sum is 4 or 5",
      "The sum is 5 or 6",
      "Sum: 2\nSum: 5",
      "Sum: 2 Sum: 5",
      "Sum 2\nSum 5",
      "Sum is 2 sum is 5",
      "maybe 2 maybe 3 maybe 5",
      "Enter numbers 4\n5",
      "Enter numbers 1 5",
      "Sum: 5\nProduct: 6",
      "Product: 6\nSum: 5",
      "The sum is not 5",
      "5 is not the sum",
      "NO\n5",
      "5\nError",
      "Enter 5 numbers",
      "Enter 5 numbers: 6",
      "Sum of 5 numbers: None",
      "Lab 5\nEnter numbers: 6",
      "5 + 1 = 6",
    ],
  ],
  [
    "2 0",
    "2",
    ["Enter 2 numbers: The sum is 2", "2 + 0 = 2", "The sum of 2 and 0 is 2", "a = 2, b = 0, sum = 2"],
    [
      "Enter 2 numbers: The sum is 3",
      "Enter 2 numbers: ",
      "Enter 2 numbers",
      "2 + 0 = 0",
      "The sum of 2 and 0 is 0",
      "The sum of 2 and 0 is ",
      "0 is the sum of 2 and 0",
      "Enter number 1: Enter number 2: ",
      "You entered 2",
      "a = 2\nSum: nan",
      "a = 2, b = 0",
      "a = 2, b = 0, sum = 0",
      "2 numbers: ",
    ],
  ],
  [
    "2 3",
    "-1",
    ["Result:-1", "2 - 3 = -1", "2-3=-1", "Change: -$1.00", "−1"],
    ["1", "Result: - 1", "Result:- 1", "2 - 3 = 1"],
  ],
  [
    "2 3",
    "3",
    ["3 is larger than 2", "The larger of 2 and 3 is 3", "max(2, 3) = 3"],
    [
      "2 is larger than 3",
      "2 > 3",
      "2 3",
      "2, 3",
      "2 and 3",
      "a = 2\nb = 3",
      "The max is 2\nThe max is 3",
      "Max: 2 Max: 3",
      "The larger of 2 and 3 is 2",
    ],
  ],
  [
    "5",
    "120",
    [
      "Enter n: 5! = 120",
      "5 factorial is 120",
      "Number: 5 factorial is 120",
      "120 is the factorial of 5",
      "5 x 4 x 3 x 2 x 1 = 120",
      "5 has a factorial of 120",
      "The 5th factorial is 120",
      "n = 5\nn! = 120",
    ],
    ["1 2 6 24 120", "4! = 24\n5! = 120", "12 0"],
  ],
  ["1", "1", ["1! = 1"], ["1! = 0", "1 has a factorial of 0", "n = 1\nFactorial 0", "1 factorial is None"]],
  [
    "4\n5 4 2 9",
    "2",
    ["There are 2 even numbers out of 4", "Found 2 evens among 4 numbers", "No. of evens: 2"],
    ["The smallest is 4 at position 2", "There are 4 out of 2"],
  ],
  [
    "3\n3 1 2",
    "1 2 3",
    [
      "[1, 2, 3]",
      "Sorted: 1,2,3",
      "Enter number 1: Enter number 2: Enter number 3: 1\n2\n3",
      "1, 2 and 3",
      "Original: [3, 1, 2]\nSorted: [1, 2, 3]",
      "1 -> 2 -> 3",
      "1. 1\n2. 2\n3. 3",
      "a[0] = 1, a[1] = 2, a[2] = 3",
    ],
    [
      "[3, 1, 2]",
      "123",
      "12 3",
      "1 2",
      "1 2 3 3",
      "1-2-3",
      "Enter number 1: Enter number 2: Enter number 3: ",
      "Enter number 1: 2 3",
    ],
  ],
  [
    "5 1 3",
    "5 1",
    [
      "Max: 5 Min: 1",
      "Max is 5 and min is 1",
      "max=5, min=1",
      "5 is the max and 1 is the min",
      "You need 5 coins and the change is 1",
    ],
    ["Min: 1 Max: 5", "Max: 5", "51", "5.1"],
  ],
  ["2", "2 4 6", ["2 x 1 = 2\n2 x 2 = 4\n2 x 3 = 6"], ["2 x 4 = 6"]],
  ["9", "1234567", ["Total: $1,234,567.00"], ["1234,567", "1.23457e+06", "1 234 567"]],
  ["9", "9007199254740993", ["n = 9007199254740993"], ["9007199254740992", "9007199254740992.0"]],
  [
    "7",
    "YES",
    [
      "Yes!",
      "yes",
      "Is it prime (yes/no)? YES",
      "Enter a numberYES",
      "Yes, 7 is prime",
      "7 is prime: Yes",
      "Answer yes or no\nYES",
      "Enter no. of items\nYES",
      "Enter a no\nYES",
      "Yes, there are no divisors",
      "YES\nAgain (yes/no)",
    ],
    [
      "NO",
      "YES NO",
      "NO\nYES",
      "YES/NO",
      "YES or NO",
      "YESNO",
      "YesNo",
      "YES\nYES",
      "Enter n NO\nYES",
      "Result: NO Result: YES",
      "Is it prime (yes/no)? NO",
      "Is it prime (yes/no)? ",
      "not YES",
      "YES\n7",
      "EYES",
      "True",
    ],
  ],
  [
    "8",
    "NO",
    ["Enter no. of items: NO", "No, it is not prime", "No.", "Enter a number no"],
    [
      "Enter no. of items: YES",
      "Enter no. of items: ",
      "Enter no. of items",
      "No. of items: 8",
      "NOT",
      "Enter a no.\nmaybe",
    ],
  ],
  ["7", "YES\n1 7", ["Enter n: Yes\nDivisors: 1, 7"], ["YES", "1 7", "YES\n7 1", "YES\n1 7 7"]],
  ["yes", "YES", ["Upper case: YES"], ["Upper case: yes"]],
  [
    "7",
    "prime",
    [
      "Enter n: 7 is prime",
      "7 is a prime number.",
      "Prime",
      "Prime or composite? prime",
      "Prime checker\nEnter n: prime\nGoodbye!",
      "Enter a number prime",
      "Enter a numberPrime",
      "It's prime",
    ],
    [
      "7 is not prime",
      "7 is not a prime number",
      "7 isn't prime",
      "Enter a number not prime",
      "Enter a number 7 is not a prime",
      "non-prime",
      "Not Prime",
      "prime\nnot prime",
      "prime composite",
      "composite\nprime",
      "Prime: False",
      "Is it prime? No",
      "Is it prime? ",
      "coprime",
    ],
  ],
  ["8", "not prime", ["8 is not prime", "8 is not a prime number"], ["8 is prime", "not"]],
  [
    "4",
    "Even",
    ["Enter a number to see if it is even or odd: Even", "The number 4 is even.", "Even number"],
    [
      "Even or odd: Odd",
      "Even Odd",
      "Odd\nEven",
      "Even/Odd",
      "It is odd, it is even",
      "Result: Odd Result: Even",
    ],
  ],
  ["91", "A", ["Your grade is A", "Grade: A."], ["You got a B", "Grade: A+", "Grade: A-", "Grade: a", "A B"]],
  [
    "3 4",
    "Alice",
    ["Alice wins!", "The winner is Alice"],
    [
      "Alice Bob",
      "Bob beats Alice",
      "Winner: Bob, loser: Alice",
      "The winner is Bob and the loser is Alice",
      "Alice loses",
    ],
  ],
  [
    "hello",
    "olleh",
    [
      "Enter a word: Reversed word: olleh",
      "Word: 'olleh'",
      "The reverse of hello is olleh",
      "You entered hello\nReversed: olleh",
      "Original: hello\nReversed: olleh",
      "Enter a word olleh",
      "Reversed string olleh",
    ],
    [
      "hello",
      "Olleh",
      "o l l e h",
      "ollehh",
      "hello olleh",
      "hello\nolleh",
      "Result: hello\nResult: olleh",
      "o\nol\nolleh",
    ],
  ],
  [
    "abba",
    "abba",
    ["Original: abba\nReversed: abba"],
    ["Original: abba\nReversed: abb", "Original: abba\nReversed: "],
  ],
  [
    "this is fun",
    "fun",
    ["Enter a sentence: The last word is fun"],
    ["this is fun", "Enter a sentence this is fun", "Word: this\nWord: is\nWord: fun"],
  ],
  [
    "Hello, world!",
    "Hello world",
    ["Text: Hello world"],
    ["Hello, world", "Hello world!", "Hello big world", "Helloworld", "world Hello"],
  ],
  ["Ada", "Hello, Ada!", ["What is your name? Hello, Ada!"], ["Hello Ada", "Hello, Ada", "Hello, Ada!!"]],
  ["Ada 1990", "Ada 36", ["Name: Ada, age: 36", "Name: Ada\nAge: 36.0"], ["Ada 1990", "Ada36", "Ada 36 37"]],
  ["b a", "a b", ["Sorted: ['a', 'b']"], ["['b', 'a']", "ab"]],
  [
    "5",
    "1\n2\nFizz\n4\nBuzz",
    ["Enter n: 1\n2\nFizz\n4\nBuzz", "Enter n: 1, 2, Fizz, 4, Buzz"],
    [
      "1\n2\n3\nFizz\n4\nBuzz",
      "1\n2\nFizz\n4\nFizzBuzz",
      "1\n2\nFizz\n4\nBuzz\nFizz",
      "0\n1\n2\nFizz\n4\nBuzz",
    ],
  ],
  [
    "3",
    "*\n**\n***",
    ["Enter the height: *\n**\n***", "Rows:\n*\n**\n***\nDone"],
    [
      "Rows: *\n**",
      "*\n**\n***\n****",
      "*\n* *\n* * *",
      "******",
      "**\n**\n***",
      "*\n**\n***\n*****",
      "*\n**\n***.",
    ],
  ],
  ["750", "12:30", ["Minutes: 12:30", "The time is 12:30."], ["12:3", "12 30", "0:12:30", "12:30:00"]],
  ["1", "Case #1: 5", ["Enter t: Case #1: 5"], ["5", "Case #2: 5", "Case #1: 6"]],
  ["1", "", ["Enter n: ", "Enter n: Divisors: []"], ["Enter n: 1", "Enter n: abc", "*"]],
  ["2", "Enter n: 4", ["4", "Number? The square is 4"], ["Enter n: 5"]],
  ["2 7", "Profit: 5", ["Enter 2 prices: Profit: 5.00"], ["Loss: 5", "5"]],
  [
    "3\n1 2 3",
    "6",
    [
      "[1]: [2]: [3]: 6",
      "1/3: 2/3: 3/3: 6",
      "1> 2> 3> 6",
      "Sum of numbers entered: 6",
      "The sum of the numbers you entered is 6",
      "Task 1\n6",
      "Give me 3 numbers 6",
      "Enter a number that is at least 1\n6",
      "Enter 3 numbers. Example: 7 8 9\n6",
    ],
    [
      "Task 6\nEnter numbers: ",
      "Give me 6 numbers",
      "Sum 1\nCount: 6",
      "3 is the sum of your 6 numbers",
      "Sum is 3\nPress Enter\n6",
      "minus 6",
    ],
  ],
  ["3 4", "12", ["The area with width 3 and height 4 is 12", "A 3 by 4 rectangle has area 12"], ["3 x 4 = "]],
  ["7", "7", ["Factors of 7\n7", "A total of 7"], ["Factors of 7", "Number: 7\nFactors: ", "7 reversed is "]],
  [
    "2",
    "YES",
    ["Enter no\nYES", "Prime? yes/no: YES", "No. to test: YES"],
    ["Type YES to go on", "Result = 9\nYES", "Enter YES or NO", "Answer: yes/no"],
  ],
  [
    "2",
    "PRIME",
    [
      "The number is: prime",
      "2: prime",
      "Enter a number to check if it is prime\nprime",
      "Result\nprime\nHave a nice day!",
    ],
    [
      "Enter a number to check if it is prime",
      "Enter a prime",
      "I don't think 2 is prime",
      "Enter a number composite prime",
      "prime\nAnswer composite",
    ],
  ],
  ["abba", "Palindrome", ["abba is a palindrome"], ["abba is not a palindrome"]],
  ["15", "Buzz", ["Enter n Buzz"], ["Enter a numberFizzBuzz", "Enter n Fizz Buzz"]],
  [
    "1 1",
    "2",
    ["Addition of 2 numbers is 2", "The total comes to 2", "You need 2 coins", "Sum 2", "2\nAgain (y/n): "],
    [
      "Adding 2 numbers",
      "Sum of 2 numbers",
      "I need 2 numbers\nThe sum is ",
      "Ingrese 2 números",
      "请输入2个数",
      "2 Zahlen eingeben",
      "A pair has 2 numbers\nSum: ",
      "Counting starting at 2",
      "Lab 2 - Addition",
      "Number must be greater than 2",
      "2. Add\nInvalid input",
      "Min is 0. Max is 1. Sum is 2",
      "The sum is 1\nEnter: The sum is 2",
    ],
  ],
  [
    "37 0",
    "37",
    ["Sum: 37"],
    [
      "Reading value 37",
      "Sum till 37",
      "Searching for 37...",
      "a = 37\nSum = ",
      "You entered:\n37",
      "The number you typed was 37",
    ],
  ],
  [
    "7 3",
    "2 1",
    ["Quotient 2 remainder 1", "2 hr 1 min"],
    ["Dividing 2 numbers\nRemainder = 1", "Task 2\n1"],
  ],
  [
    "3\n2 3 1",
    "1 2 3",
    ["Mark 1 > Mark 2 > Mark 3 > 1 2 3", "Before sorting\n2 3 1\nAfter sorting:\n1 2 3"],
    ["Mark 1 - Mark 2 - Mark 3 - ", "Element 1\nElement 2\nElement 3", "Sorted\n2 3 1\nSorted\n1 2 3"],
  ],
  [
    "1 2",
    "2 1",
    ["Before: a = 1, b = 2\nAfter: a = 2, b = 1"],
    ["Before: a = 2, b = 1\nAfter: a = 1, b = 2"],
  ],
  ["5", "5", ["Number 1\nNumber 2\n5"], ["Value 1\nValue 2\nValue 5"]],
  [
    "1",
    "NO",
    ["No it is not"],
    ["This program prints NO for 1", "No factors found. It is prime", "El número no es compuesto"],
  ],
  ["70", "B", ["You got a B", "Grade - B", "Grade calculator\nScore? B"], ["Your grade is A B", "A - B"]],
  ["мир", "рим", ["Слово: рим"], ["Слово: мир", "Слово: крим"]],
];

describe.for(CASES)("for the input %j and the answer %j", ([input, answer, right, wrong]) => {
  test("right outputs pass", () => {
    expect(right.filter((output) => complaint(input, answer, output))).toEqual([]);
  });

  test("wrong outputs fail", () => {
    expect(wrong.filter((output) => !complaint(input, answer, output))).toEqual([]);
  });
});

test("no output passes for two different numbers", () => {
  const outputs = CASES.flatMap(([input, , right, wrong]) =>
    [...right, ...wrong].map((output) => [input, output]),
  );
  const numbers = ["-5", "-1", "0", "1", "2", "3", "4", "5", "6", "7", "9", "100", "120"];
  const passedFor = ([input, output]) => numbers.filter((answer) => !complaint(input, answer, output));
  expect(outputs.filter((each) => passedFor(each).length > 1)).toEqual([]);
});

test("whatever the comparison of tokens passes is passed", () => {
  for (const [input, , right, wrong] of CASES) {
    for (const answer of [...right, ...wrong]) {
      const output = answer.replace(/[ \n]+/g, "\r\n ");
      expect(
        compareOutputs(source(answer), source(output), { mode: "tokens", ignoreCase: false }),
      ).toBeUndefined();
      expect(complaint(input, answer, output)).toBeUndefined();
    }
  }
});

test("a tolerance and ignoreCase hold as in the other comparisons", () => {
  const tolerance = { absolute: 0.01, relative: 0, exponents: false };
  expect(complaint("1", "3.14", "Area: 3.14159", { tolerance })).toBeUndefined();
  expect(complaint("1", "Ada 3.14", "Name: Ada 3.14159", { tolerance })).toBeUndefined();
  expect(complaint("1", "3.14", "Area: 3.14159")).toBeDefined();
  expect(complaint("1", "3.14", "Area: 3.2", { tolerance })).toBeDefined();
  expect(complaint("1", "3.14", "Area: 314e-2", { tolerance })).toBeDefined();
  expect(
    complaint("1", "3.14", "Area: 314e-2", { tolerance: { ...tolerance, exponents: true } }),
  ).toBeUndefined();
  expect(complaint("1", "3", "Area: 3.0", { tolerance: { ...tolerance, integers: "exact" } })).toBeDefined();
  expect(complaint("ab", "ba", "Reversed: BA", { ignoreCase: true })).toBeUndefined();
});

test.for([
  ["5", "Enter 2 numbers:\nThe sum is 6", 'line 2: expected "5", got "6"'],
  ["5", "Sum: 4 or 5", 'expected 1 value, "5"; apart from prompts and labels, found 2: "4 5"'],
  ["5", "Enter 2 numbers: ", 'expected 1 value, "5"; apart from prompts and labels, found none'],
  [
    "2",
    "Adding 2 numbers",
    'line 1: "2" may be part of a prompt or a heading; print a result after a colon, or alone',
  ],
  ["prime", "Enter n: 7 is not prime", 'line 1: expected "prime", got "not prime"'],
  ["a\nb", "Enter n: a", 'expected "b" next; apart from prompts and labels, found nothing'],
])("the message for %j and %j says what was looked for and what was found", ([answer, output, message]) => {
  expect(complaint("2 3", answer, output)).toBe(message);
});

test.for([
  ["5", "The sum is 5\nPress Enter", true],
  ["5", "Enter numbers 5\n", true],
  ["5", "The sum is 6\nPress Enter", false],
  ["2", "Enter number 1: Enter number 2", false],
  ["", "Enter n: ", false],
  ["", "Enter n: Press Enter", true],
] as const)("with the answer %j, whether %j is right before a pause is %j", ([answer, output, isRight]) => {
  expect(isRightBeforePause(textsOf("1 1\n", answer, output), comparison())).toBe(isRight);
});

// At this size, a quadratic step would outlast the test.
test.for([
  "1 ",
  "a",
  "a: ",
  "a: 1 ",
  "(",
  "enter (",
  "-",
  "0",
  "Enter 1 ",
  "is ",
  "x is x, ",
  "1,",
  "\x1b[",
  "\n",
])("a flood of %j is judged in linear time", (unit) => {
  const flood = unit.repeat(100_000 / unit.length);
  for (const answer of ["7", "x y", "a: a: b"]) expect(complaint(flood, answer, `${flood} 8`)).toBeDefined();
});
