using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Droveway.Unity")]
[assembly: InternalsVisibleTo("Droveway.Editor")]
[assembly: InternalsVisibleTo("Droveway.Checks")]
