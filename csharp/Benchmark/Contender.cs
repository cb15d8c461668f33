using System;
using System.Diagnostics;
using System.Globalization;

namespace Savegraph.Benchmark
{
    /// <summary>
    /// A process that repeats one call for a turn whenever it gets a line. It answers with the number of calls, the time that
    /// they took, and all the CPU time that it has used so far, in milliseconds. JavaTimes.java answers alike.
    /// </summary>
    internal sealed class Contender(string name, ProcessStartInfo start) : IDisposable
    {
        private const int TurnMillis = 250;

        private readonly Process process = Process.Start(start)!;
        private double calls, elapsed, cpu, cpuAtReset;

        /// <summary>The side of the process.</summary>
        public static void Serve(Func<object> call)
        {
            while (Console.ReadLine() != null)
            {
                int calls = 0;
                var clock = Stopwatch.StartNew();
                for (; clock.ElapsedMilliseconds < TurnMillis; calls++)
                    GC.KeepAlive(call());
                double elapsed = clock.Elapsed.TotalMilliseconds;
                double cpu = Process.GetCurrentProcess().TotalProcessorTime.TotalMilliseconds;
                Console.WriteLine(FormattableString.Invariant($"{calls} {elapsed} {cpu}"));
            }
        }

        public void TakeTurn()
        {
            process.StandardInput.WriteLine();
            string answer = process.StandardOutput.ReadLine() ?? throw new InvalidOperationException($"{name} has ended");
            double[] numbers = Array.ConvertAll(answer.Split(' '), word => double.Parse(word, CultureInfo.InvariantCulture));
            (calls, elapsed, cpu) = (calls + numbers[0], elapsed + numbers[1], numbers[2]);
        }

        /// <summary>Forgets the turns so far.</summary>
        public void Reset() => (calls, elapsed, cpuAtReset) = (0, 0, cpu);

        public override string ToString() =>
            FormattableString.Invariant($"{name,-22} {elapsed / calls,6:F1} ms   CPU {(cpu - cpuAtReset) / calls,6:F1} ms");

        public void Dispose()
        {
            process.StandardInput.Close();
            process.WaitForExit();
            process.Dispose();
        }
    }
}
