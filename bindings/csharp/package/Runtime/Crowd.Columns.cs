using System;
using System.Runtime.InteropServices;

namespace Thymos
{
    public sealed unsafe partial class Crowd
    {
        /// <summary>
        /// Gives each member an exact reading: a number, 0 or 1 for a bool, or the position of a sort's member. Empty
        /// seats are not looked at. If any value is wrong, none is taken.
        /// </summary>
        public void SenseColumn(Name fluent, ReadOnlySpan<float> column) =>
            SenseColumn(fluent, default(ReadOnlySpan<Value>), column);

        /// <summary>Gives each member a reading of a fluent with parameters.</summary>
        public void SenseColumn(Name fluent, ReadOnlySpan<Value> arguments, ReadOnlySpan<float> column)
        {
            fixed (Value* first = &MemoryMarshal.GetReference(arguments))
            fixed (float* values = &MemoryMarshal.GetReference(column))
            {
                Handle.Check(Native.thymos_crowd_sense_column(
                    Raw, fluent, first, (UIntPtr)arguments.Length, values, (UIntPtr)column.Length));
            }
        }

        /// <summary>Reads an output of each member, in the forms of a reading. An empty seat gives 0.</summary>
        public void OutputColumn(Name output, Span<float> column) =>
            OutputColumn(output, default(ReadOnlySpan<Value>), column);

        /// <summary>Reads an output with parameters of each member.</summary>
        public void OutputColumn(Name output, ReadOnlySpan<Value> arguments, Span<float> column)
        {
            fixed (Value* first = &MemoryMarshal.GetReference(arguments))
            fixed (float* values = &MemoryMarshal.GetReference(column))
            {
                Handle.Check(Native.thymos_crowd_output_column(
                    Raw, output, first, (UIntPtr)arguments.Length, values, (UIntPtr)column.Length));
            }
        }

        /// <summary>Reads each member's intensity of an emotion or mood. An empty seat gives 0.</summary>
        public void IntensityColumn(Name feeling, Span<int> column)
        {
            fixed (int* values = &MemoryMarshal.GetReference(column))
                Handle.Check(Native.thymos_crowd_intensity_column(Raw, feeling, (uint*)values, (UIntPtr)column.Length));
        }

        /// <summary>Reads which action each member started on a channel in the last tick, or none.</summary>
        public void ActionColumn(Name channel, Span<Name> column)
        {
            fixed (Name* names = &MemoryMarshal.GetReference(column))
                Handle.Check(Native.thymos_crowd_action_column(Raw, channel, names, (UIntPtr)column.Length));
        }
    }
}
