check_supported: supported
check_contradicted: contradicted
check_outdated: outdated
check_disputed: disputed
check_not_found: not found
requirement_supported: met
requirement_contradicted: contradicted
requirement_outdated: outdated
requirement_disputed: met and contradicted
requirement_not_found: not addressed
