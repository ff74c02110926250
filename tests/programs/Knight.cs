// A breadth-first search over (cell, piece), in C# that Mono takes too.
using System;
using System.Collections.Generic;
using System.Linq;

class Knight
{
    static readonly int[][,] Moves =
    {
        new[,] { { -2, -1 }, { -2, 1 }, { -1, -2 }, { -1, 2 }, { 1, -2 }, { 1, 2 }, { 2, -1 }, { 2, 1 } },
        new[,] { { -1, -1 }, { -1, 1 }, { 1, -1 }, { 1, 1 } },
    };

    // A state is 2 * cell + piece, where the piece is 0 for the knight and 1 for the mini-bishop.
    static int FewestMoves(int height, int width, string board)
    {
        var distance = Enumerable.Repeat(-1, 2 * board.Length).ToArray();
        var queue = new Queue<int>();
        queue.Enqueue(2 * board.IndexOf('S'));
        distance[queue.Peek()] = 0;
        while (queue.Count > 0)
        {
            int state = queue.Dequeue(), cell = state / 2, piece = state % 2;
            if (board[cell] == 'G') return distance[state];
            for (int move = 0; move < Moves[piece].GetLength(0); move++)
            {
                int row = cell / width + Moves[piece][move, 0], column = cell % width + Moves[piece][move, 1];
                if (row < 0 || row >= height || column < 0 || column >= width) continue;
                int target = row * width + column;
                int next = 2 * target + (board[target] == 'R' ? 1 - piece : piece);
                if (distance[next] != -1) continue;
                distance[next] = distance[state] + 1;
                queue.Enqueue(next);
            }
        }
        return -1;
    }

    static void Main()
    {
        var words = Console.In.ReadToEnd().Split((char[])null, StringSplitOptions.RemoveEmptyEntries);
        Console.WriteLine(FewestMoves(int.Parse(words[0]), int.Parse(words[1]), string.Concat(words.Skip(2))));
    }
}
