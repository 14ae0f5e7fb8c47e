using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

public interface IKick { float Power(); }
public class Big : IKick { public float Power() { return 10f; } }
public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;
    IKick kick = new Big();

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        if (cc.isGrounded && Input.GetButtonDown("Jump")) { vy = kick is IKick ? kick.Power() : 3f; }
        vy -= 20f * Time.deltaTime;
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
