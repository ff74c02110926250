// The words that the judge adds to a statement.

const ENGLISH = {
  problem: "Problem",
  time: "Time limit",
  memory: "Memory limit",
  input: "Input",
  output: "Output",
  interaction: "Interaction",
  sampleInput: "Sample Input",
  sampleOutput: "Sample Output",
  dialogue: "Sample Interaction",
  read: "Read",
  write: "Write",
  nextPass: "Next pass",
  figure: "Figure",
  table: "Table",
  page: "Page",
  points: "Points",
};

export type Words = Readonly<typeof ENGLISH>;

/** Each has the words in the order of the English ones. */
const OTHERS = new Map(
  Object.entries({
    de: "Aufgabe|Zeitlimit|Speicherlimit|Eingabe|Ausgabe|Interaktion|Beispieleingabe|Beispielausgabe|Beispielinteraktion|Lesen|Schreiben|Nächster Durchlauf|Abbildung|Tabelle|Seite|Punkte",
    es: "Problema|Límite de tiempo|Límite de memoria|Entrada|Salida|Interacción|Entrada de ejemplo|Salida de ejemplo|Interacción de ejemplo|Leer|Escribir|Siguiente ejecución|Figura|Tabla|Página|Puntos",
    fr: "Problème|Limite de temps|Limite de mémoire|Entrée|Sortie|Interaction|Exemple d’entrée|Exemple de sortie|Exemple d’interaction|Lire|Écrire|Exécution suivante|Figure|Tableau|Page|Points",
    ja: "問題|実行時間制限|メモリ制限|入力|出力|インタラクション|入力例|出力例|入出力例|入力|出力|次の実行|図|表|ページ|配点",
    nl: "Opgave|Tijdslimiet|Geheugenlimiet|Invoer|Uitvoer|Interactie|Voorbeeldinvoer|Voorbeelduitvoer|Voorbeeldinteractie|Lezen|Schrijven|Volgende ronde|Figuur|Tabel|Pagina|Punten",
    pl: "Zadanie|Limit czasu|Limit pamięci|Wejście|Wyjście|Interakcja|Przykładowe wejście|Przykładowe wyjście|Przykładowa interakcja|Odczyt|Zapis|Następne uruchomienie|Rysunek|Tabela|Strona|Punkty",
    pt: "Problema|Limite de tempo|Limite de memória|Entrada|Saída|Interação|Exemplo de entrada|Exemplo de saída|Exemplo de interação|Ler|Escrever|Próxima execução|Figura|Tabela|Página|Pontos",
    ru: "Задача|Ограничение по времени|Ограничение по памяти|Входные данные|Выходные данные|Протокол взаимодействия|Пример ввода|Пример вывода|Пример взаимодействия|Ввод|Вывод|Следующий запуск|Рисунок|Таблица|Страница|Баллы",
    sv: "Problem|Tidsgräns|Minnesgräns|Indata|Utdata|Interaktion|Exempelindata|Exempelutdata|Exempelinteraktion|Läs|Skriv|Nästa körning|Figur|Tabell|Sida|Poäng",
    zh: "题目|时间限制|内存限制|输入|输出|交互|样例输入|样例输出|样例交互|读入|输出|下一次运行|图|表|页码|分值",
  }),
);

/** A language that is not here gets the English words. */
export function wordsIn(language: string): Words {
  const own = OTHERS.get(language.split("-")[0])?.split("|") ?? [];
  return Object.fromEntries(
    Object.entries(ENGLISH).map(([key, word], at) => [key, own[at] ?? word]),
  ) as Words;
}

/** Gives a time such as "1.5 seconds", in the language of the other words. */
export function timeIn(language: string, amount: number, unit: "second" | "minute" | "hour"): string {
  const [own] = language.split("-");
  return new Intl.NumberFormat(OTHERS.has(own) ? own : "en", {
    style: "unit",
    unit,
    unitDisplay: "long",
  }).format(amount);
}
