using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;


public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;
    float Sum(params float[] all) { float s = 0; foreach (var a in all) s += a; return s; }
    float Ratio(float by, params float[] two) => by * two[0] / two[1];

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        if (cc.isGrounded && Input.GetButtonDown("Jump")) { vy = Sum() + Sum(1f) + Sum(2f, 3f) + Sum(new[] { 1f, 2f }) + Ratio(2f, 1, 2); }
        vy -= 20f * Time.deltaTime;
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
