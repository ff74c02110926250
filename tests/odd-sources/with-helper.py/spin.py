def spin(rounds):
    return sum(i for i in range(rounds))
